import io

from reportlab.pdfgen.canvas import Canvas


def slow_pdf():
    """Its first page is read at once and takes PDFium minutes to draw. Its second is ordinary."""
    stream = io.BytesIO()
    canvas = Canvas(stream)
    for _ in range(5000):
        canvas.setBlendMode("Multiply")
        canvas.setFillColorRGB(1, 1, 1, 0.5)
        canvas.rect(0, 0, 600, 840, stroke=0, fill=1)
    for _ in range(2):
        canvas.setFillColorRGB(0, 0, 0, 1)
        canvas.drawString(72, 720, "The monthly base rent now payable is $4,287.50.")
        canvas.showPage()
    canvas.save()
    return stream.getvalue()
