"""Makes files of each format."""

import io
import zipfile

import openpyxl
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SCAN = "scan"
WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)


def lines(*texts, left=72, top=700, size=11, font="Helvetica"):
    """One line below another, as items of a page for `pdf`."""
    return [(left, top - number * size * 1.25, text, size, font) for number, text in enumerate(texts)]


def pdf(*pages, **options):
    """A page is a list of (x, y, text, size, font) and SCAN, drawn in that order."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792), invariant=True, **options)
    for page in pages:
        for item in page:
            if item == SCAN:
                canvas.drawImage(ImageReader(Image.new("L", (60, 80), 200)), 0, 0, 612, 792)
            else:
                x, y, text, size, font = item
                canvas.setFont(font, size)
                canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def paragraph(text, style=None, then=""):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}<w:r><w:t>{text}</w:t></w:r>{then}</w:p>"


def docx(body, footnotes="", numbering="", styles=""):
    return zipped(
        {
            "word/document.xml": f"<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {WORD_NAMESPACES}>{footnotes}</w:footnotes>",
            "word/numbering.xml": f"<w:numbering {WORD_NAMESPACES}>{numbering}</w:numbering>",
            "word/styles.xml": f"<w:styles {WORD_NAMESPACES}>{styles}</w:styles>",
        }
    )


def xlsx(sheets, adjust=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    adjust(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
