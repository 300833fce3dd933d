import io

import pytest
from PIL import Image, ImageChops, ImageOps
from reportlab.lib.utils import ImageReader

from grounded.knowledge.chunking import chunks_of
from grounded.knowledge.formats import ocr, pictures
from grounded.knowledge.formats.extract import extract
from grounded.knowledge.formats.marked_page import marked_page
from grounded.knowledge.types import UNCLEAR, UnreachedError, UnreadableError
from tests.support.files import drawn_pdf, lines, pdf, picture_of, saved, scan, smudged_page

TERMS = ["A refund is paid within 14 days of the return.", "Express delivery costs $12 for each parcel."]
PAGE = picture_of(lines(*TERMS))


def words_of(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("data", "suffix"),
    [
        (saved(PAGE.rotate(1.5, Image.Resampling.BICUBIC, fillcolor=255), "JPEG"), ".jpg"),
        (saved(Image.merge("LA", [Image.new("L", PAGE.size), ImageOps.invert(PAGE)])), ".png"),
        (saved(ImageOps.invert(picture_of(lines(*TERMS), dpi=96))), ".png"),
        (scan(PAGE), ".pdf"),
    ],
    ids=["skewed", "transparent", "dark screen", "pdf"],
)
def test_a_scan_is_read_and_marked_as_one(data, suffix):
    found = extract(data, suffix)
    assert words_of(found.text) == " ".join(TERMS)
    assert [(chunk.page, chunk.scanned) for chunk in chunks_of(found, "")] == [(1, True)]


@pytest.mark.parametrize("degrees", [90, 180])
def test_a_page_that_went_in_the_wrong_way_is_turned(degrees):
    page = picture_of(lines(*TERMS * 4), height=220).rotate(degrees, expand=True)
    assert words_of(extract(scan(page), ".pdf").text) == " ".join(TERMS * 4)


def test_a_scanned_table_keeps_its_rows():
    rows = [("Plan", "Seats", "Support"), ("Starter", "25", "Email"), ("Business", "600", "Phone")]
    cells = [
        (72 + 150 * x, 740 - 24 * y, cell, 11, "Helvetica") for y, row in enumerate(rows) for x, cell in enumerate(row)
    ]
    assert extract(scan(picture_of(cells)), ".pdf").text.endswith(
        "| Starter | 25 | Email |\n| Business | 600 | Phone |"
    )


def test_a_scan_with_a_stamp_on_it_is_read_as_a_scan():
    def draw(canvas):
        canvas.drawImage(ImageReader(picture_of(lines(*TERMS), height=792)), 0, 0, 612, 792)
        canvas.drawString(72, 400, "Received and filed by the records office of the company on Monday morning")

    found = extract(drawn_pdf(draw), ".pdf")
    assert (TERMS[0] in found.text, found.scanned_pages) == (True, (1,))


@pytest.mark.parametrize("is_bold", [False, True], ids=["passed over", "misread"])
def test_a_smudged_figure_is_not_given_but_in_a_screenshot_it_is_guessed(is_bold):
    page = smudged_page(is_bold)
    found = extract(saved(page), ".png")
    assert words_of(found.text) == f"A refund is paid within {UNCLEAR} days of the return. {TERMS[1]}"
    assert found.warnings == ("Left out: 1 figure that is too unclear to read.",)
    assert f"within {found.omissions[0].text} days" in extract(saved(page), ".png", guesses=True).text


@pytest.mark.parametrize(("data", "suffix"), [(scan(PAGE), ".pdf"), (saved(PAGE), ".png")], ids=["pdf", "png"])
def test_without_the_engine_a_scan_is_reported_and_tried_again_later(data, suffix, monkeypatch):
    monkeypatch.setattr(ocr, "engine", lambda: None)
    with pytest.raises(UnreachedError, match=r"picture.*Install Tesseract"):
        extract(data, suffix)


def test_a_picture_that_cannot_be_read_is_named(monkeypatch):
    with pytest.raises(UnreadableError, match="no text"):
        extract(saved(Image.new("RGB", (40, 40), "teal")), ".png")
    with pytest.raises(UnreadableError, match="not a PNG"):
        extract(b"GIF89a", ".png")
    monkeypatch.setattr(pictures, "MOST_PIXELS", 1000)
    with pytest.raises(UnreadableError, match="pixels"):
        extract(saved(PAGE), ".png")


@pytest.mark.parametrize("data", [pdf(lines(*TERMS)), scan(PAGE), saved(PAGE)], ids=["text", "scan", "png"])
def test_the_quote_is_marked_where_it_stands_on_its_page(data):
    marked = marked_page(data, 1, TERMS[1])
    page = Image.open(io.BytesIO(marked.png))
    red, _, blue = page.split()
    in_points = [edge * 612 / page.width for edge in ImageChops.subtract(red, blue).getbbox()]
    assert in_points == pytest.approx([72, 96, 285, 109], abs=6)
    assert marked.mark_top * page.height * 612 / page.width == pytest.approx(96, abs=6)
