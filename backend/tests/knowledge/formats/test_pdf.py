import io
import random
import re
from itertools import product

import pytest
from reportlab.pdfgen.canvas import Canvas

from grounded.knowledge.chunking import chunks_of
from grounded.knowledge.formats import pdf as pdf_format
from grounded.knowledge.formats.extract import extract
from grounded.knowledge.types import UnreadableError
from tests.support.files import SCAN, drawn_pdf, lines, pdf

LEFT = ["Refunds are paid to the card that", "was used for the order, and they", "take two weeks to arrive there."]
RIGHT = ["Invoices are sent on the first day", "of each month to the owner of", "the account, and to nobody else."]


def read(*pages):
    return extract(pdf(*pages), ".pdf")


def row(top, *cells):
    return [
        item for column, cell in enumerate(cells) for item in lines(*cell.split("\n"), left=72 + 150 * column, top=top)
    ]


def test_headings_paragraphs_and_lists_are_recovered():
    page = (
        lines("Billing", size=20, top=730)
        + lines("Refunds", font="Helvetica-Bold")
        + lines(*LEFT, "• Cards", "• Cash", top=680)
    )
    found = read(page)
    assert (found.title, found.text) == ("Billing", f"# Billing\n\n## Refunds\n\n{' '.join(LEFT)}\n\n- Cards\n\n- Cash")


def test_a_word_broken_at_the_end_of_a_line_is_mended():
    found = read(
        lines("You may ask for the can-", "cellation through our self-", "service page or at Wi-", "Fi points.")
    )
    assert found.text == "You may ask for the cancellation through our self-service page or at Wi-Fi points."


@pytest.mark.parametrize("across", [False, True])
def test_two_columns_are_read_one_after_the_other(across):
    page = lines(*LEFT) + lines(*RIGHT, left=330)
    assert (
        read(sorted(page, key=lambda item: -item[1]) if across else page).text
        == f"{' '.join(LEFT)}\n\n{' '.join(RIGHT)}"
    )


def test_a_title_drawn_last_is_read_first():
    assert read(lines(*LEFT) + lines("Billing", size=20, top=730)).text.startswith("# Billing\n\nRefunds")


def test_a_table_keeps_its_columns_onto_the_next_page():
    first = lines("The limits of each plan are shown in the table that follows here:", top=714)
    first += row(700, "Plan", "Limit", "Support") + row(680, "Starter", "60", "By e-mail on\nworking days")
    found = read(first, row(700, "Team", "", "Chat") + row(680, "Business", "600", "Phone"))
    header = "| Plan | Limit | Support |\n| --- | --- | --- |\n"
    assert found.text.split("\n\n")[1:] == [
        f"{header}| Starter | 60 | By e-mail on working days |",
        f"{header}| Team |  | Chat |\n| Business | 600 | Phone |",
    ]


def test_running_heads_and_page_numbers_go_and_chunks_know_their_page():
    def page(number):
        furniture = lines("Acme handbook", top=760, size=9) + lines(f"Page {number} of 3", top=30, size=9)
        return furniture + lines(f"Chapter {number}", size=16, top=730) + lines(f"Rule {number} is short.")

    found = read(*map(page, (1, 2, 3)))
    assert [(chunk.page, chunk.heading, chunk.text) for chunk in chunks_of(found, "")] == [
        (number, f"Chapter {number}", f"Rule {number} is short.") for number in (1, 2, 3)
    ]


@pytest.mark.parametrize(("numbers", "kept"), [(("7", "8"), []), (("60", "600"), ["60", "600"])])
def test_a_number_above_the_bottom_margin_goes_only_if_it_counts_the_pages(numbers, kept):
    pages = [lines("The limit is given below.") + lines(number, left=300, top=130) for number in numbers]
    assert [word for word in read(*pages).text.split() if word.isdigit()] == kept


def test_lines_at_the_top_that_differ_in_a_figure_are_content():
    pages = [lines(f"The limit is {limit}", top=740) + lines("Ask for more.") for limit in (60, 600)]
    assert "The limit is 600" in read(*pages).text


def test_a_title_stays_though_the_running_head_repeats_it():
    head = lines("Billing", top=770, size=8)
    assert read(head + lines("Billing", size=20, top=735) + lines("One."), head + lines("Two.")).title == "Billing"


def test_cells_that_nearly_touch_are_parted_where_the_other_rows_are():
    tight = lines("Business plus", top=660) + lines("600", left=148, top=660)
    loose = [lines(plan, top=top) + lines("6", left=148, top=top) for plan, top in (("Free", 700), ("Team", 680))]
    assert read([*loose[0], *loose[1], *tight]).text.endswith("- Business plus: 600")


def test_a_sentence_that_crosses_pages_stays_whole():
    found = read(lines("Annual plans are not"), lines("refunded after a month. Write to us."))
    assert [(chunk.page, chunk.text) for chunk in chunks_of(found, "")] == [
        (1, "Annual plans are not refunded after a month."),
        (2, "Write to us."),
    ]


@pytest.mark.parametrize("stamp", [[], lines("Scanned 2024", top=20)])
def test_a_scanned_page_is_reported_and_a_blank_one_is_not(stamp):
    found = read(lines(*LEFT), [SCAN, *stamp], [], lines(*RIGHT))
    (warning,) = found.warnings
    assert warning.startswith("Page 2 is a scan")
    assert chunks_of(found, "")[-1].page == 4


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf([SCAN], [SCAN]), "Pages 1, 2 are scans.*OCR"),
        (pdf(lines(*LEFT), encrypt="secret"), "password"),
        (pdf(lines(*LEFT))[:400], "cut off"),
        (b"<html>Please sign in</html>", "not a PDF"),
    ],
    ids=["scan", "password", "cut off", "another format"],
)
def test_what_cannot_be_read_is_named(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        extract(data, ".pdf")


def test_too_many_pages_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(pdf_format, "MOST_PAGES", 2)
    with pytest.raises(UnreadableError, match="3 pages"):
        extract(pdf([], [], []), ".pdf", on_page=lambda *_: pytest.fail("a page was read"))


LIMITS = "| Plan | Limit | Support |\n| --- | --- | --- |\n"


def test_a_row_that_a_page_cuts_stays_whole_and_a_last_row_keeps_its_names():
    first = row(700, "Plan", "Limit", "Support") + row(680, "Starter", "60", "By e-mail on")
    found = read(first, lines("working days", left=372) + row(680, "Business", "600", "Phone"))
    assert found.text == f"{LIMITS}| Starter | 60 | By e-mail on working days |\n\n{LIMITS}| Business | 600 | Phone |"


def test_a_row_with_one_cell_does_not_end_its_table():
    rows = [("Plan", "Limit", "Support"), ("Free", "6", "None"), ("Legacy",), ("Team", "60", "Chat")]
    found = read([item for place, cells in enumerate(rows) for item in row(700 - 22 * place, *cells)])
    assert found.text == f"{LIMITS}| Free | 6 | None |\n| Legacy |  |  |\n| Team | 60 | Chat |"


def test_a_table_right_below_another_has_its_own_names():
    names = [(*item[:4], "Helvetica-Bold") for item in row(660, "Region", "Carrier")]
    page = row(700, "Plan", "Limit", "Support") + row(680, "Free", "6", "None") + names + row(640, "EU", "Post")
    assert read(page).text.endswith("None |\n\n| Region | Carrier |\n| --- | --- |\n| EU | Post |")


def test_a_cell_that_ends_two_pages_is_no_footer():
    def page(first):
        return [item for place in range(3) for item in row(110 - 22 * place, f"Part-{(first + place) * 7}", "In stock")]

    assert read(row(132, "Part", "State") + page(0), page(3)).text.count("In stock") == 6


def test_a_heading_that_starts_two_distant_pages_is_no_running_head():
    top = lines("Exceptions", top=750, font="Helvetica-Bold")
    pages = [top + lines("One."), lines("Two."), lines("Three."), top + lines("Four.")]
    assert read(*pages).text.count("# Exceptions") == 2


def test_steps_with_bare_numbers_are_a_list():
    assert read(row(700, "1", "Open it.") + row(680, "2", "Pay.")).text == "1. Open it.\n\n2. Pay."


def test_commands_keep_their_lines():
    page = lines(*LEFT) + lines("acme login", "# then", "acme sync", top=640, font="Courier")
    assert read(page).text.endswith("```\nacme login\n# then\nacme sync\n```")


def test_a_sentence_that_crosses_pages_at_a_name_stays_whole():
    start = "Annual plans are refunded in full after the first month of use only under the"
    assert read(lines(start), lines("Service Agreement.")).text == f"{start} Service Agreement."


def test_a_sentence_passes_over_the_footnote_of_its_column():
    page = lines(*LEFT[:2]) + lines("1 Cards only", top=200, size=8) + lines(LEFT[2], left=330)
    assert read(page).text == f"{' '.join(LEFT)}\n\n1 Cards only"


def test_what_was_typed_into_a_form_is_read():
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.drawString(72, 700, "Days for a refund:")
    canvas.acroForm.textfield(value="fourteen", x=180, y=695, height=18)
    canvas.showPage()
    canvas.save()
    assert extract(file.getvalue(), ".pdf").text.split() == ["Days", "for", "a", "refund:", "fourteen"]


@pytest.mark.parametrize("seed", range(40))
def test_every_word_is_read_wherever_it_stands(seed):
    chance = random.Random(seed)
    unused = ("".join(letters) for letters in product("qxzjkv", repeat=4))
    words, pages = [], [[], [], []]
    for page, top, left in product(pages, range(680, 500, -18), (72, 222, 372)):
        if chance.random() < 0.7:
            words.append(next(unused))
            font = chance.choice(["Helvetica"] * 6 + ["Helvetica-Bold", "Courier"])
            text = chance.choice([words[-1], words[-1].title(), f"{words[-1]}.", f"1. {words[-1]}"])
            page.append((left, top, text, chance.choice([8, 11, 11, 11, 11, 14]), font))
    assert set(re.findall("[a-z]+", read(*pages).text.lower())) == set(words)


def drawn(draw):
    def with_a_sentence(canvas):
        canvas.drawString(72, 700, "Refunds take 60 14 days.")
        draw(canvas)

    # ReportLab cannot write a strike-out, which differs from a highlight only in its name.
    return extract(drawn_pdf(with_a_sentence).replace(b"/Highlight", b"/StrikeOut"), ".pdf")


def write_in(colour):
    return lambda canvas: (canvas.setFillColor(colour), canvas.drawString(72, 600, "Our cost is low."))


@pytest.mark.parametrize(
    ("draw", "text", "kinds"),
    [
        (lambda canvas: canvas.line(140, 703, 153, 703), "Refunds take 14 days.", ["struck"]),
        (lambda canvas: canvas.line(72, 698, 200, 698), "Refunds take 60 14 days.", []),
        (lambda canvas: canvas.rect(139, 696, 15, 15, fill=1), "Refunds take 14 days.", ["hidden"]),
        (write_in("white"), "Refunds take 60 14 days.", ["hidden"]),
        (
            lambda canvas: (canvas.rect(60, 590, 200, 30, fill=1), write_in("white")(canvas)),
            "Refunds take 60 14 days.\n\nOur cost is low.",
            [],
        ),
        (lambda canvas: canvas.drawString(72, 600, "Our cost.", mode=3), "Refunds take 60 14 days.", ["hidden"]),
        (lambda canvas: canvas.drawString(900, 600, "Our cost."), "Refunds take 60 14 days.", ["hidden"]),
        (
            lambda canvas: canvas.freeTextAnnotation("Make it 90?", "/Helv 11 Tf 0 g", (72, 600, 300, 620)),
            "Refunds take 60 14 days.",
            ["comment"],
        ),
        (
            lambda canvas: canvas.highlightAnnotation("", (140, 697, 153, 710)),
            "Refunds take 14 days.",
            ["struck"],
        ),
    ],
    ids=["struck", "underlined", "blacked out", "white", "white on black", "invisible", "off", "note", "marked"],
)
def test_only_what_can_be_seen_and_stands_is_read(draw, text, kinds):
    found = drawn(draw)
    assert (found.text, [omission.kind for omission in found.omissions]) == (text, kinds)


def test_a_field_whose_look_the_file_does_not_hold_is_read():
    form = drawn_pdf(lambda canvas: canvas.acroForm.textfield(value="fourteen days", x=180, y=695, height=18))
    assert extract(form.replace(b"/AP ", b"/XX "), ".pdf").text == "fourteen days"


def test_boxes_that_are_only_drawn_are_read():
    def draw(canvas):
        for top, label in ((700, "Motor faults"), (680, "Water damage")):
            canvas.rect(72.6, top - 0.4, 8.8, 8.8)
            canvas.rect(72, top - 1, 10, 10)
            canvas.drawString(90, top, label)
        canvas.lines([(74, 704, 77, 701), (77, 701, 81, 708)])

    assert extract(drawn_pdf(draw), ".pdf").text == "☑ Motor faults\n\n☐ (not ticked) Water damage"
