"""Figures as vector PDF files, with their fonts embedded."""

import io

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from motifmir.report import scene
from motifmir.report.scene import Box, Cells, Disc, Figure, Label, Letter, Lines, Pie, Shape
from motifmir.report.wording import visible

_POINTS_PER_PIXEL = 0.75
_FONTS = {False: "motifmir-regular", True: "motifmir-bold"}
for _bold, _name in _FONTS.items():
    registerFont(TTFont(_name, str(scene.font_file(_bold))))


def to_pdf(figure: Figure) -> bytes:
    width, height = figure.width * _POINTS_PER_PIXEL, figure.height * _POINTS_PER_PIXEL
    canvas = Canvas(io.BytesIO(), (width, height), invariant=True, initialFontName=_FONTS[False])
    canvas.setTitle(visible(figure.description))
    canvas.transform(_POINTS_PER_PIXEL, 0, 0, -_POINTS_PER_PIXEL, 0, height)
    for shape in figure.shapes:
        canvas.saveState()
        _draw(canvas, shape)
        canvas.restoreState()
    return canvas.getpdfdata()


def _trace(canvas: Canvas, lines: list[list[list[float]]], filled: bool) -> None:
    path = canvas.beginPath()
    for first, *rest in lines:
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
    canvas.drawPath(path, stroke=int(not filled), fill=int(filled))


def _draw(canvas: Canvas, shape: Shape) -> None:
    match shape:
        case Box(x, y, width, height, colour):
            canvas.setFillColor(colour)
            canvas.rect(x, y, width, height, stroke=0, fill=1)
        case Letter(x, y, width, height, colour, letter):
            canvas.setFillColor(colour)
            rings = map(scene.ring_points, scene.outlines()[letter])
            _trace(canvas, [(ring * (width, height) + (x, y)).tolist() for ring in rings], True)
        case Lines(points, colour, width, opacity):
            canvas.setStrokeColor(colour, opacity)
            canvas.setLineWidth(width)
            canvas.setLineJoin(1)
            _trace(canvas, points.tolist(), False)
        case Label(x, y, text, align, size, colour, bold, turned):
            canvas.transform(1, 0, 0, -1, x, y)
            canvas.rotate(90 * turned)
            canvas.setFillColor(colour)
            canvas.setFont(_FONTS[bold], size)
            before = align * scene.text_width(text, size, bold)
            canvas.drawString(-before, -scene.BASELINE * size, text)
        case Disc(x, y, radius, colour):
            canvas.setFillColor(colour)
            canvas.circle(x, y, radius, stroke=0, fill=1)
        case Pie(x, y, radius, colours, rim, rim_width):
            _draw(canvas, Disc(x, y, radius, rim))
            inner, angle = radius - rim_width, 360 / len(colours)
            for at, colour in enumerate(colours):
                canvas.setFillColor(colour)
                square = x - inner, y - inner, x + inner, y + inner
                canvas.wedge(*square, at * angle - 90, 360 - at * angle, stroke=0, fill=1)
        case Cells(x, y, width, height, colours):
            # Enlarged first, because viewers blur a small image.
            pixels = round(4 * width), round(4 * height)
            image = Image.fromarray(colours).resize(pixels, Image.Resampling.BOX)
            canvas.transform(1, 0, 0, -1, x, y + height)
            canvas.drawImage(ImageReader(image), 0, 0, width, height)
