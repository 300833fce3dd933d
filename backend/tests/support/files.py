"""Makes files of each format."""

import io
import zipfile

import openpyxl
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SCAN = "scan"
WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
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


def drawn_pdf(draw):
    """One page, on whose canvas `draw` does what it likes."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(612, 792), invariant=True)
    canvas.setFont("Helvetica", 11)
    draw(canvas)
    canvas.showPage()
    canvas.save()
    return file.getvalue()


def picture_of(items, dpi=150, height=200):
    """The top of a page as a scanner sees it. `height` is in points."""
    page = pypdfium2.PdfDocument(pdf(items))[0]
    return page.render(scale=dpi / 72, crop=(0, 792 - height, 0, 0), grayscale=True).to_pil().convert("L")


def smudged_page(is_bold=True):
    """The number of days is blurred. Unless it is made bolder first, Tesseract sees nothing in its place."""
    text = lines("A refund is paid within 368 days of the return.", "Express delivery costs $12 for each parcel.")
    page, figure = picture_of(text), (376, 165, 420, 198)
    blot = page.crop(figure).filter(ImageFilter.MinFilter(3)) if is_bold else page.crop(figure)
    page.paste(blot.filter(ImageFilter.GaussianBlur(2.3 if is_bold else 3)), figure)
    return page


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def scan(*pictures):
    return saved(pictures[0], "PDF", resolution=150, save_all=True, append_images=pictures[1:])


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def paragraph(text, style=None, then=""):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}<w:r><w:t>{text}</w:t></w:r>{then}</w:p>"


def docx(body, footnotes="", numbering="", styles="", parts=None):
    return zipped(
        {
            "word/document.xml": f"<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {WORD_NAMESPACES}>{footnotes}</w:footnotes>",
            "word/numbering.xml": f"<w:numbering {WORD_NAMESPACES}>{numbering}</w:numbering>",
            "word/styles.xml": f"<w:styles {WORD_NAMESPACES}>{styles}</w:styles>",
            **(parts or {}),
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
