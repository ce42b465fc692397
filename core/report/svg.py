"""Figures as SVG: inside a page, or as files whose text stays text in a drawing program."""

import base64
import functools
import math
from html import escape

from motifmir.report import scene
from motifmir.report.png import encode
from motifmir.report.scene import Box, Cells, Disc, Figure, Label, Letter, Lines, Pie, Shape
from motifmir.report.wording import visible

_ANCHORS = {0.0: "", 0.5: ' text-anchor="middle"', 1.0: ' text-anchor="end"'}
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


@functools.cache
def font_faces() -> str:
    """CSS that carries the fonts with it."""
    return "".join(
        f"@font-face{{font-family:Roboto;font-weight:{700 if bold else 400};"
        f"src:url({data_url('font/ttf', scene.font_file(bold).read_bytes())})}}"
        for bold in (False, True)
    )


def to_svg(figure: Figure) -> bytes:
    """A file that stands alone."""
    backing = f'<style>{font_faces()}</style><rect width="100%" height="100%" fill="#FFFFFF"/>'
    return svg_text(figure, backing).encode()


def svg_text(figure: Figure, backing: str = "") -> str:
    letters = sorted({shape.letter for shape in figure.shapes if isinstance(shape, Letter)})
    outlines = "".join(
        f'<path id="{figure.name}-{letter}" d="M{"ZM".join(scene.outlines()[letter])}Z"/>'
        for letter in letters
    )
    width, height = math.ceil(figure.width), math.ceil(figure.height)
    return (
        f'<svg {_NAMESPACES} width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="{_text(figure.description)}" '
        f'font-family="Roboto, Helvetica, Arial, sans-serif">{backing}<defs>{outlines}</defs>'
        f"{''.join(_element(shape, figure.name) for shape in figure.shapes)}</svg>"
    )


def _text(text: str) -> str:
    return escape(visible(text))


def _title(tip: str) -> str:
    return tip and f"<title>{_text(tip)}</title>"


def _rectangle(shape: Box | Cells) -> str:
    return 'x="{:.1f}" y="{:.1f}" width="{:.2f}" height="{:.2f}"'.format(*shape[:4])


def _element(shape: Shape, prefix: str) -> str:
    match shape:
        case Letter(x, y, width, height, colour, letter, tip):
            across, down = width / scene.LETTER_UNITS, height / scene.LETTER_UNITS
            return (
                f'<use xlink:href="#{prefix}-{letter}" fill="{colour}" '
                f'transform="matrix({across:.5f} 0 0 {down:.5f} {x:.1f} {y:.2f})">'
                f"{_title(tip)}</use>"
            )
        case Label(x, y, text, align, size, colour, bold, turned):
            turn = f' transform="rotate(-90 {x:.1f} {y:.1f})"' if turned else ""
            weight = ' font-weight="bold"' if bold else ""
            return (
                f'<text x="{x:.1f}" y="{y + scene.BASELINE * size:.1f}" font-size="{size:.3g}" '
                f'fill="{colour}"{_ANCHORS[align]}{weight}{turn}>{_text(text)}</text>'
            )
        case Box():
            return f'<rect {_rectangle(shape)} fill="{shape.colour}">{_title(shape.tip)}</rect>'
        case Lines(points, colour, width, opacity):
            line = "M" + " ".join(["%.1f"] * points[0].size)
            path = line * len(points) % tuple(points.ravel().tolist())
            return (
                f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2g}" '
                f'stroke-opacity="{opacity:.2g}" stroke-linejoin="round"/>'
            )
        case Disc(x, y, radius, colour):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}"/>'
        case Pie(x, y, radius, colours, rim, rim_width, tip):
            wedges = _wedges(radius - rim_width, len(colours)).format(*colours)
            return (
                f'<g transform="translate({x:.1f} {y:.1f})">{_title(tip)}'
                f'<circle r="{radius:.1f}" fill="{rim}"/>{wedges}</g>'
            )
        case Cells():
            # Some programs blur an image whatever they are told, so each cell has several pixels.
            rows, columns = (math.ceil(300 / count) for count in shape.colours.shape[:2])
            pixels = shape.colours.repeat(min(rows, 12), 0).repeat(min(columns, 12), 1)
            return (
                f'<image {_rectangle(shape)} preserveAspectRatio="none" '
                f'style="image-rendering:pixelated" '
                f'xlink:href="{data_url("image/png", encode(pixels))}"/>'
            )


@functools.lru_cache(16)
def _wedges(radius: float, count: int) -> str:
    """With a place for each one's colour. Each runs on under the next, so that no seam shows."""
    wedges = [f'<circle r="{radius:.1f}" fill="{{}}"/>']
    for at in range(1, count):
        x, y = radius * math.sin(math.tau * at / count), -radius * math.cos(math.tau * at / count)
        arc = f"A{radius:.1f} {radius:.1f} 0 {int(2 * at < count)} 1 0 {-radius:.1f}"
        wedges.append(f'<path d="M0 0L{x:.1f} {y:.1f}{arc}" fill="{{}}"/>')
    return "".join(wedges)
