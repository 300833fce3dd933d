import csv
from datetime import date, timedelta

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from grounded.knowledge.chunking import chunks_of
from grounded.knowledge.formats import excel
from grounded.knowledge.formats.cells import sheets_in
from grounded.knowledge.formats.extract import extract
from grounded.knowledge.types import UnreadableError
from tests.support.files import xlsx

FAQ = [["Question", "Answer"], ["How long is a refund?", "14 days, at most."], ["Is there a trial?", "Yes; a month."]]
ENTRIES = [("How long is a refund?", "14 days, at most."), ("Is there a trial?", "Yes; a month.")]


def separated(rows, separator=",", ending="\n"):
    return ending.join(separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in rows)


def entries(found):
    return [(chunk.heading.rpartition(" > ")[2], chunk.text) for chunk in chunks_of(found, "") if "?" in chunk.heading]


@pytest.mark.parametrize(
    "text",
    [
        *(separated(FAQ, separator) for separator in ",;\t|"),
        separated(FAQ, ending="\r\n\r\n"),
        separated(FAQ, ending="\r"),
        "sep=;\r\n" + separated(FAQ, ";"),
        "Saved replies, March\n\n" + separated(FAQ, ";"),
        "Exported by,Ann\n,\n" + separated(FAQ),
        f"```csv\n{separated(FAQ)}\n```\n",
        separated([["", *row] for row in FAQ]),
        separated([row[::-1] for row in FAQ]),
        separated(FAQ[1:]),
        separated([["They ask", "We say"], *FAQ[1:]]),
        separated([["Title", "Reply text"], *FAQ[1:], ["Is this answered?", ""]]),
    ],
)
def test_questions_and_answers_become_one_entry_a_row(text):
    assert entries(extract(text.encode(), ".csv")) == ENTRIES


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "answers",
    [('"<p>It is <s>$9</s> $5</p>"', "It is ~~$4~~ $3"), ("It is $5", "| Plan | Basic | Team | Studio | Agency |")],
    ids=["markup", "a table's row"],
)
def test_what_an_answer_holds_does_not_hide_the_separator(answers, separator):
    data = separated([["Question", "Answer"], ["Price?", answers[0]], ["Fee?", answers[1]]], separator).encode()
    assert entries(extract(data, ".csv"))[0] == ("Price?", "It is $5")
    assert [len(row.cells) for row in sheets_in(data, 10)[0]] == [2, 2, 2]


def test_an_export_is_split_as_a_document_is_and_keeps_its_line_numbers():
    data = b"```csv\nsep=;\nSubject, in full;Reply\nLate, again;So\0rry\n```\n"
    assert sheets_in(data, 10) == [[(3, ["Subject, in full", "Reply"]), (4, ["Late, again", "Sorry"])]]


def test_every_visible_sheet_is_read():
    sheets = {"Notes": [["Ask Ann."]], "Empty": [], "FAQ": [["Our replies"], [], *FAQ], "Pay": [["Ann", 1]]}
    found = extract(xlsx(sheets, lambda book: setattr(book["Pay"], "sheet_state", "hidden")), ".xlsx")
    assert entries(found) == ENTRIES
    assert "Ask Ann." in found.text
    assert ("Pay" in found.text, found.warnings) == (False, ('The hidden sheet "Pay" was left out.',))


def test_an_answer_written_in_html_is_read_as_text():
    assert entries(extract(b"question,answer\nWhy?,<p>It is <b>free</b>.</p>", ".csv")) == [("Why?", "It is free.")]


def test_other_rows_keep_their_column_names():
    found = extract(b'Parts list\n\nPart;Note;Price\nPPR-1;"a|b\nc";4,50\nPPR-2\n', ".csv")
    assert (
        found.text
        == "Parts list\n\n| Part | Note | Price |\n| --- | --- | --- |\n| PPR-1 | a\\|b c | 4,50 |\n| PPR-2 |  |  |"
    )


def test_a_second_table_on_a_sheet_has_its_own_column_names():
    found = extract(b"Plan,Limit\nFree,6\n\nTeam,Unlimited\nPro,600\n\nShipping\nRegion,Carrier\nEU,Post\n", ".csv")
    assert found.text.split("\n\n") == [
        "| Plan | Limit |\n| --- | --- |\n| Free | 6 |\n| Team | Unlimited |\n| Pro | 600 |",
        "Shipping",
        "| Region | Carrier |\n| --- | --- |\n| EU | Post |",
    ]


def test_a_very_wide_row_names_each_cell():
    rows = [[f"Column {number}" for number in range(40)], [f"v{number}" for number in range(40)]]
    assert "Column 38: v38; Column 39: v39" in extract(separated(rows).encode(), ".csv").text


def test_a_stray_nul_costs_a_sheet_nothing():
    assert entries(extract(separated(FAQ).replace("days", "da\0ys").encode(), ".csv")) == ENTRIES


def test_a_quote_in_a_tab_separated_cell_is_text():
    assert '| "Mini | 5" |' in extract(b'Name\tSize\n"Mini\t5"\n"Max" one\t9\n', ".tsv").text


def test_cells_read_as_excel_shows_them():
    def set_formats(book):
        for cell, shown in zip(book.active[2], ["0%", '"$"#,##0.00', "00000"], strict=False):
            cell.number_format = shown

    rows = [list("ABCDEF"), [0.15, 4.5, 501, date(2024, 3, 1), 0.1 + 0.2, True]]
    assert extract(xlsx({"Sheet1": rows}, set_formats), ".xlsx").text.endswith(
        "| 15% | $4.50 | 00501 | 2024-03-01 | 0.3 | TRUE |"
    )


def test_a_formula_without_a_result_is_reported():
    (warning,) = extract(xlsx({"Sheet1": [["Part", "Price"], ["a", "=1+1"]]}), ".xlsx").warnings
    assert "formulas" in warning


def test_a_file_cut_off_inside_a_cell_is_refused():
    with pytest.raises(UnreadableError, match=r"Row 2 .* cut off"):
        extract(b'Question,Answer\nWhy?,"Refunds are', ".csv")


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(excel, "MOST_ROWS", 2)
    with pytest.raises(UnreadableError, match="rows"):
        extract(xlsx({"FAQ": FAQ}), ".xlsx")


@pytest.mark.parametrize(
    ("rows", "tables"),
    [
        ("Plan,Limit\nFree,6\n\nRegion,Carrier\nEU,Post", 2),
        ("Plan,Limit\nFree,6\n\nAdd-on,Price\nSSO,5", 2),
        ("Region,Carrier\nEU,Post\n\nPlan,Limit\nFree,6", 2),
        ("Region,Carrier\nEU,Post\n\nRegion,Owner\nEU,Ann", 2),
        ("Region,Carrier\nEU,Post\n\nUS,Parcel\nUK,Mail", 1),
        ("Plan,Limit\nFree,6\n\nTeam,Custom\nPro,600", 1),
        ("Plan,Limit,Note\nFree,6,Slow\n\nTeam,,Fast\nPro,600,Fast", 1),
        ("Region,Tier,Carrier\nEU,Gold,Post\n\nUS,Gold,Carrier\nUK,Gold,Mail", 1),
    ],
)
def test_after_an_empty_row_only_names_start_another_table(rows, tables):
    assert extract(rows.encode(), ".csv").text.count("\n| --- |") == tables


def test_a_merged_cell_stands_in_each_of_its_places_and_a_title_once():
    def merge(book):
        for cells in ("A1:C1", "A2:A3", "B2:C2", "A4:A5", "B5:C5"):
            book.active.merge_cells(cells)

    rows = [["Prices"], ["Plan", "Price"], [None, "EU", "US"], ["Team", 5, 6], [None, "Ask us"]]
    assert extract(xlsx({"Sheet1": rows}, merge), ".xlsx").text.splitlines() == [
        *("Prices", "", "| Plan | Price EU | Price US |", "| --- | --- | --- |"),
        *("| Team | 5 | 6 |", "| Team | Ask us | Ask us |"),
    ]


def test_a_unit_in_the_number_format_is_kept():
    def set_format(book):
        book.active["B2"].number_format = '0 "days"'

    assert "| 14 days |" in extract(xlsx({"Sheet1": [["Plan", "Term"], ["Team", 14]]}, set_format), ".xlsx").text


def test_an_answer_that_goes_on_in_the_next_row_stays_with_its_question():
    found = extract(b"Question,Answer\nCan I cancel?,Yes.\n,Not in the first month.\n", ".csv")
    assert entries(found) == [("Can I cancel?", "Yes.\nNot in the first month.")]


def test_reading_a_short_file_does_not_shorten_the_cells_that_others_may_read():
    extract(b"Plan,Seats\nTeam,5\n", ".csv")
    assert next(csv.reader(["x" * 1000])) == ["x" * 1000]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (49, '"R$" #,##0.00', "R$ 49.00"),
        (49, '"CHF" 0.00', "CHF 49.00"),
        (19.6667, '"$"0', "$20"),
        (timedelta(days=2), "[h]:mm", "48:00"),
        (date(2027, 3, 1), "mmm yyyy", "Mar 2027"),
        (date(2027, 3, 1), "mm-dd-yy", "2027-03-01"),
        (0, '"Yes";;"No"', "No"),
        (123456789012345, "General", "123456789012345"),
        (11, ";;;", ""),
        (49, "CHF 0.00", "CHF 49.00"),
        (1e20, "yyyy", ""),
    ],
)
def test_a_number_reads_as_its_format_shows_it(value, number_format, text):
    rows = [["Item", "Value", "Note"], ["Fee", value, "Due"]]
    book = xlsx({"Sheet1": rows}, lambda book: setattr(book.active["B2"], "number_format", number_format))
    assert extract(book, ".xlsx").text.endswith(f"| Fee | {text} | Due |")


def test_hidden_rows_and_columns_are_listed_and_kept_out_of_the_text_and_the_report():
    def hide(book):
        book.active.column_dimensions.group("C", "D", hidden=True)
        book.active.row_dimensions[3].hidden = True
        book.active["B2"].comment = Comment("Raise it in May.", "Ann")

    rows = [["Product", "Price", "Our cost", "Margin"], ["Desk", "$40", "$11", "$29"], ["Old", "$15"], ["Floor", "$90"]]
    found = extract(xlsx({"Sheet1": rows}, hide), ".xlsx")
    assert found.text == "| Product | Price |\n| --- | --- |\n| Desk | $40 |\n| Floor | $90 |"
    assert found.warnings == ("Left out: 3 hidden parts, 1 comment.",)
    assert [one.text for one in found.omissions] == ["Old $15", "Our cost; $11", "Margin; $29", "Raise it in May."]


def test_the_names_below_merged_names_are_column_names():
    def merge(book):
        book.active.merge_cells("A1:B1")
        book.active.merge_cells("C1:D1")

    rows = [["About", None, "Values"], ["Product", "Size", "Price", "Stock"], ["Desk", "Small", 40, 3]]
    assert extract(xlsx({"Sheet1": rows}, merge), ".xlsx").text.splitlines()[::2] == [
        *("| About Product | About Size | Values Price | Values Stock |", "| Desk | Small | 40 | 3 |")
    ]


def test_entries_of_one_question_say_what_tells_them_apart_and_a_withdrawn_one_is_left_out():
    sheet = "ID,Question,Answer,Plan,Status\n1,Seats?,It has 3.,Basic,Live\n2,Seats?,25 are included.,Team,Live\n"
    found = extract(f"{sheet}3,Wrapping?,It is free.,All,Archived".encode(), ".csv")
    assert [(heading, text.partition("\n")[0]) for heading, text in entries(found)] == [
        ("Seats? (Plan: Basic)", "(Plan: Basic) It has 3."),
        ("Seats? (Plan: Team)", "(Plan: Team) 25 are included."),
    ]
    assert found.warnings == ("Left out: 1 unpublished entry.",)


def test_rows_of_one_name_take_the_name_of_their_group():
    found = extract(b"Service,Fee\nEurope,\nExpress,$9\nAsia,\nExpress,$19", ".csv")
    assert found.text.splitlines()[2:] == ["| Europe: Express | $9 |", "| Asia: Express | $19 |"]


def test_an_entry_that_is_not_published_and_an_internal_note_are_left_out():
    found = extract(b"Question,Answer,Internal note,Published\nFee?,$5.,Waive it.,TRUE\nGift?,Free.,,FALSE", ".csv")
    assert found.text == "### Fee?\n\n$5.\n\nPublished: TRUE"
    assert [one.kind for one in found.omissions] == ["comment", "unpublished"]


def test_letters_in_the_colour_of_their_cell_are_hidden():
    def paint(book):
        book.active["C2"].font, book.active["C2"].fill = Font(color="FF0000"), PatternFill("solid", fgColor="FF0000")

    found = extract(xlsx({"Sheet1": [["Product", "Price", "Cost"], ["Desk", 40, 11]]}, paint), ".xlsx")
    assert found.text.endswith("| Desk | 40 |  |")
