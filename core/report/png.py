"""Figures as PNG files, in a few milliseconds each.

Pillow smooths no edges but those of text, so each curved shape is painted through a mask that
was drawn larger and then reduced. Masks are kept, since letters, labels and pies recur.
"""

import functools
import math
import struct

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from motifmir.report import scene
from motifmir.report.scene import Box, Cells, Disc, Figure, Label, Letter, Lines, Pie, rgb

#: Pixels of the file for each of the figure's, which makes 192 to the inch.
SCALE = 2
_LETTER_PIXELS = 240


def encode(pixels: NDArray[np.uint8]) -> bytes:
    """[row, column, RGB] as a PNG file. Pillow's own writer takes several times as long."""
    height, width, _ = pixels.shape
    flat, rows = pixels.reshape(height, -1), np.empty((height, 1 + 3 * width), np.uint8)
    # Filter 2 stores each row as its difference from the one above.
    rows[:, 0], rows[0, 1:] = 2, flat[0]
    np.subtract(flat[1:], flat[:-1], out=rows[1:, 1:])
    per_metre = round(96 * SCALE / 0.0254)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1),
        b"IDAT" + isal_zlib.compress(rows.data, 1),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )


def to_png(figure: Figure) -> bytes:
    size = math.ceil(figure.width * SCALE), math.ceil(figure.height * SCALE)
    image = Image.new("RGB", size, (255, 255, 255))
    for shape in figure.shapes:
        match shape:
            case Box():
                image.paste(rgb(shape.colour), _bounds(shape))
            case Letter():
                left, top, right, bottom = _bounds(shape)
                mask = _letter_mask(shape.letter, right - left, bottom - top)
                image.paste(rgb(shape.colour), (left, top), mask)
            case Cells():
                left, top, right, bottom = _bounds(shape)
                cells = Image.fromarray(shape.colours)
                image.paste(
                    cells.resize((right - left, bottom - top), Image.Resampling.BOX), (left, top)
                )
            case Label():
                _paint_label(image, shape)
            case Lines():
                _paint_lines(image, shape)
            case Disc():
                # Discs are too pale for a rough edge to show.
                x, y, radius = (length * SCALE for length in shape[:3])
                ImageDraw.Draw(image).ellipse(
                    (x - radius, y - radius, x + radius, y + radius), shape.colour
                )
            case Pie():
                _paint_pie(image, shape)
    return encode(np.asarray(image))


def _bounds(shape: Box | Letter | Cells) -> tuple[int, int, int, int]:
    """Whole pixels, and at least one each way."""
    left, top = round(shape.x * SCALE), round(shape.y * SCALE)
    right, bottom = round((shape.x + shape.width) * SCALE), round((shape.y + shape.height) * SCALE)
    return left, top, max(right, left + 1), max(bottom, top + 1)


@functools.lru_cache(256)
def _tall_letter(letter: str, width: int) -> Image.Image:
    mask = Image.new("L", (4 * width, _LETTER_PIXELS))
    for at, ring in enumerate(scene.outlines()[letter]):
        points = scene.ring_points(ring) * (mask.width - 1, mask.height - 1)
        ImageDraw.Draw(mask).polygon(points.round().ravel().tolist(), 0 if at else 255)
    return mask.reduce((4, 1))


@functools.lru_cache(1024)
def _letter_mask(letter: str, width: int, height: int) -> Image.Image:
    return _tall_letter(letter, width).resize((width, height), Image.Resampling.BILINEAR)


@functools.lru_cache(2048)
def _glyph(character: str, pixels: float, bold: bool) -> tuple[Image.Image, int, int]:
    """Its mask, and that mask's corner from the start of the baseline."""
    font = scene.font(pixels, bold)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, "ls")
    return mask, left, top


@functools.lru_cache(1024)
def _text_mask(text: str, pixels: float, bold: bool) -> Image.Image:
    """Centred on the text. FreeType would draw every glyph afresh, at ten times the cost."""
    width = math.ceil(scene.text_width(text, pixels, bold))
    mask, x = Image.new("L", (width + 4, 2 * round(0.7 * pixels))), 2.0
    baseline = mask.height // 2 + round(scene.BASELINE * pixels)
    for character in text:
        glyph, left, top = _glyph(character, pixels, bold)
        mask.paste(255, (round(x) + left, baseline + top), glyph)
        x += scene.text_width(character, pixels, bold)
    return mask


def _paint_label(image: Image.Image, label: Label) -> None:
    mask = _text_mask(label.text, round(label.size * SCALE, 1), label.bold)
    before, across = 2 + label.align * (mask.width - 4), mask.height / 2
    x, y = label.x * SCALE - before, label.y * SCALE - across
    if label.turned:
        x, y = label.x * SCALE - across, label.y * SCALE + before - mask.width
        mask = mask.transpose(Image.Transpose.ROTATE_90)
    image.paste(rgb(label.colour), (round(x), round(y)), mask)


def _paint_lines(image: Image.Image, lines: Lines) -> None:
    points, margin = lines.points * SCALE, math.ceil(lines.width * SCALE)
    corner = np.floor(points.min(axis=(0, 1))).astype(int) - margin
    width, height = (np.ceil(points.max(axis=(0, 1))).astype(int) + margin - corner).tolist()
    mask = Image.new("L", (2 * width, 2 * height))
    draw, thickness = ImageDraw.Draw(mask), max(1, round(2 * SCALE * lines.width))
    for line in (2 * (points - corner)).reshape(len(points), -1).tolist():
        draw.line(line, round(255 * lines.opacity), thickness)
    image.paste(rgb(lines.colour), tuple(corner.tolist()), mask.reduce(2))


@functools.lru_cache(32)
def _pie_parts(radius: float, rim: float, slices: int) -> tuple[NDArray[np.float32], Image.Image]:
    """[row, column, slice or rim]: each part's share of each pixel; and the mask of the whole."""
    side, fine = 2 * math.ceil(radius), 3
    x = (np.arange(side * fine) + 0.5) / fine - side / 2
    distance = np.hypot(x, x[:, None])
    part = (np.arctan2(x, -x[:, None]) / math.tau * slices // 1 % slices).astype(int)
    part[distance > radius - rim] = slices
    pixel = np.arange(side * fine) // fine
    keys = (pixel[:, None] * side + pixel) * (slices + 1) + part
    shares = np.bincount(keys.ravel(), minlength=side**2 * (slices + 1)) / fine**2
    mask = Image.fromarray(np.uint8(255) * (distance <= radius)).reduce(fine)
    return shares.reshape(side, side, -1).astype(np.float32), mask


def _paint_pie(image: Image.Image, pie: Pie) -> None:
    shares, mask = _pie_parts(pie.radius * SCALE, pie.rim_width * SCALE, len(pie.colours))
    colours = np.array([rgb(colour) for colour in (*pie.colours, pie.rim)], np.float32)
    pixels = (shares.reshape(-1, len(colours)) @ colours + 0.5).astype(np.uint8)
    corner = round(pie.x * SCALE) - mask.width // 2, round(pie.y * SCALE) - mask.width // 2
    image.paste(Image.frombytes("RGB", mask.size, pixels.tobytes()), corner, mask)
