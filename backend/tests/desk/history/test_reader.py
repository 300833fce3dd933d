import io
import json
from contextlib import closing

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.desk import ColumnChoice, ExportReader
from grounded.knowledge import FileParser
from tests.support.solved_tickets import as_csv

ASKED, REPLIED = "Do you rent out helmets, café?", "Helmets are free.\n\nAsk at the counter."
TICKET = ("Helmets", ASKED, (REPLIED,))
HTML = "<p>Helmets are free.</p><p>Ask at the counter.</p>"
SHEET = as_csv([(7, "Helmets", ASKED, REPLIED)], ("Ticket ID", "Subject", "Description", "Agent reply")).decode()

ZENDESK = {
    "id": 7,
    "subject": "Helmets",
    "description": ASKED,
    "status": "solved",
    "requester": {"id": 2, "name": "Dana Whitfield"},
    "email_cc_ids": [3],
    "comments": [
        {"author_id": 2, "public": True, "body": ASKED},
        {"author_id": 1, "public": False, "body": "She owes us money."},
        {"author_id": 1, "public": True, "body": REPLIED},
        {"author_id": 2, "public": True, "body": "Thanks!"},
        {"author_id": 3, "public": True, "body": "I thought that they cost extra."},
    ],
}
FRESHDESK = {
    "id": 7,
    "subject": "Helmets",
    "description": f"<div>{ASKED}</div>",
    "description_text": ASKED,
    "status": 4,
    "conversations": [
        {"incoming": False, "private": True, "body_text": "She owes us money."},
        {"incoming": False, "private": False, "body": HTML},
        {"incoming": True, "private": False, "body_text": "Thanks!"},
    ],
}
HELP_SCOUT = {
    "id": 7,
    "subject": "Helmets",
    "status": "closed",
    "preview": "Helmets are free.",
    "_embedded": {
        "threads": [
            {"type": "message", "state": "draft", "body": "Not sent.", "createdAt": "2026-01-04T09:00:00Z"},
            {"type": "message", "state": "published", "body": HTML, "createdAt": "2026-01-03T09:00:00Z"},
            {"type": "note", "body": "She owes us money.", "createdAt": "2026-01-02T09:00:00Z"},
            {"type": "customer", "body": ASKED, "createdAt": "2026-01-01T09:00:00Z"},
        ]
    },
}


def mail(sender, to, subject, body, *headers):
    lines = [f"From: {sender}", f"To: {to}", f"Subject: {subject}", "Content-Type: text/plain; charset=utf-8", *headers]
    return "\n".join(["From MAILER-DAEMON Thu Jan  1 09:00:00 2026", *lines, "", body, "", ""])


DANA, DESK = "Dana Whitfield <dana@post.example>", "help@shop.example"
QUESTION = mail(DANA, DESK, "Helmets", ASKED, "Message-ID: <1@post.example>")
MBOX = (
    QUESTION
    + mail(
        DESK, DANA, "Re: Helmets", "We got your mail.", "In-Reply-To: <1@post.example>", "Auto-Submitted: auto-replied"
    )
    + mail("ada@shop.example", DESK, "Re: Helmets", "She owes us money.", "In-Reply-To: <1@post.example>")
    + mail(DESK, DANA, "Re: Helmets", REPLIED, "In-Reply-To: <1@post.example>")
)


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Exported", "today"])
    sheet = book.create_sheet("Tickets")
    for row in (["March"], [], ["Subject", "Description", "Resolution"], ["Helmets", ASKED, REPLIED]):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.fixture(scope="module")
def read():
    with closing(FileParser()) as parser:
        yield lambda name, data, **columns: ExportReader(parser).read(
            name, data if isinstance(data, bytes) else data.encode(), ColumnChoice(**columns)
        )


def contents(export):
    return [(ticket.subject, ticket.message, ticket.replies) for ticket in export.tickets.values()]


EXPORTS = {
    "plain.csv": SHEET,
    "windows.csv": SHEET.replace('",', '";').replace(",", ";").replace("; café", ", café").encode("cp1252"),
    "titled.csv": ("Solved tickets, March\n\n" + SHEET + ",,,\n").encode("utf-16"),
    "comments.csv": as_csv(
        [
            (7, "Helmets", who, public, text)
            for who, public, text in [("Dana", "true", ASKED), ("Ada", "false", "Owes."), ("Ada", "true", REPLIED)]
        ],
        ("ticket_id", "subject", "author", "public", "body"),
    ),
    "book.xlsx": workbook(),
    "zendesk.json": json.dumps(ZENDESK) + "\n",
    "zendesk-api.json": json.dumps({"tickets": [ZENDESK], "next_page": None}, indent=1),
    "zendesk-undescribed.json": json.dumps(ZENDESK | {"description": ""}),
    "freshdesk.json": json.dumps([FRESHDESK]),
    "freshdesk-html.json": json.dumps([FRESHDESK | {"description_text": ""}]),
    "freshdesk-account.json": json.dumps([{"helpdesk_ticket": FRESHDESK}]),
    "helpscout.json": json.dumps({"_embedded": {"conversations": [HELP_SCOUT]}}),
    "flat.jsonl": json.dumps({"Subject": "Helmets", "Question": ASKED, "Answer": REPLIED}),
    "threads.mbox": MBOX,
    "old-mac.mbox": MBOX.replace("\n", "\r"),
    "old-mac.json": (json.dumps(ZENDESK) + "\r") * 2,
    "subjects.mbox": (QUESTION + mail(DESK, DANA, "RE: Helmets", REPLIED)).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_every_form_of_an_export_gives_the_ticket_and_no_private_note(read, name):
    export = read(name, EXPORTS[name])

    assert (contents(export), export.broken, export.problem) == ([TICKET], (), None)
    assert all(ticket.is_solved and not ticket.is_macro for ticket in export.tickets.values())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "zendesk.json",
            json.dumps(
                {
                    "macros": [
                        {"title": "Helmets", "actions": [{"field": "comment_value", "value": ["channel:all", REPLIED]}]}
                    ]
                }
            ),
        ),
        ("freshdesk.json", json.dumps([{"id": 1, "title": "Helmets", "content_html": HTML}])),
        ("helpscout.json", json.dumps([{"id": 1, "name": "Helmets", "preview": "Helmets are", "text": HTML}])),
        ("macros.csv", as_csv([("Helmets", REPLIED)], ("Title", "Text"))),
    ],
)
def test_a_macro_is_its_title_and_its_text(read, name, content):
    [macro] = read(name, content).tickets.values()

    assert (macro.is_macro, macro.subject, macro.replies) == (True, "Helmets", (REPLIED,))


def test_a_record_with_a_thread_is_never_taken_for_a_macro(read):
    record = {"title": "Helmets", "body": ASKED, "comments": [{"role": "customer", "body": ASKED}]}

    [ticket] = read("a.json", json.dumps(record)).tickets.values()

    assert (ticket.is_macro, ticket.message, ticket.replies) == (False, ASKED, ())


def test_a_macro_that_writes_a_private_note_has_no_reply(read):
    actions = [
        {"field": "comment_value", "value": "Check for fraud."},
        {"field": "comment_mode_is_public", "value": "false"},
    ]

    assert contents(read("macros.json", json.dumps([{"title": "Fraud", "actions": actions}]))) == [("Fraud", "", ())]


@pytest.mark.parametrize(
    ("name", "content", "places"),
    [
        (
            "a.csv",
            'Subject,Description,Reply\nA,"Never closed,x\nB,"Fine",y\nC,Too,many,cells\n,,z\nD,Fine,y\n',
            [2, 4, 5],
        ),
        ("a.json", '{"subject": "B"}\n{"subject": \n7\n{"subject": "D"}\n', [2, 3]),
    ],
)
def test_a_broken_row_is_named_and_stops_no_other(read, name, content, places):
    export = read(name, content)

    assert [ticket.subject for ticket in export.tickets.values()] == ["B", "D"]
    assert [row.place for row in export.broken] == [f"Line {place}" for place in places]


def test_a_mail_without_a_sender_is_named(read):
    export = read("a.mbox", mail("", DESK, "Lost", "Who am I?") + MBOX)

    assert (contents(export), [row.place for row in export.broken]) == ([TICKET], ["Mail 1"])


def test_columns_that_are_not_recognised_are_offered_and_can_be_chosen(read):
    sheet = as_csv([("Helmets", ASKED, REPLIED)], ("Betreff", "Anfrage", "Antwort"))

    unknown = read("a.csv", sheet)

    assert (unknown.tickets, unknown.columns) == ({}, ("Betreff", "Anfrage", "Antwort"))
    assert contents(read("a.csv", sheet, subject="Betreff", message="anfrage", reply="Antwort")) == [TICKET]
    assert "Frage" in read("a.csv", sheet, message="Frage").problem


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", " ", "empty"),
        ("a.pdf", "%PDF", "CSV, XLSX, JSON or mbox"),
        ("a.json", json.dumps([ZENDESK], indent=1)[:-40], "cut off"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.xlsx", workbook()[:900], "damaged"),
        ("a.csv", bytes(range(256)), "binary"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_names_the_cause(read, name, content, cause):
    assert cause in read(name, content).problem


def test_a_secret_is_masked_and_twin_rows_are_two_tickets(read):
    export = read("a.csv", as_csv([("Login", "My password is Tr0ub4dor&3", "Fine.", "")] * 2))

    assert [ticket.message for ticket in export.tickets.values()] == ["My password is [secret]"] * 2


_NAMES = st.sampled_from(
    ["id", "subject", "body", "comments", "actions", "tickets", "value", "field", "type", "created_at"]
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "comment_value", "a\0\ud83c"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_NAMES, inner, max_size=4),
)


@given(_JSON)
def test_any_json_gives_storable_tickets_or_a_cause(read, document):
    export = read("a.json", json.dumps(document))

    assert export.problem or all("\\u0000" not in ticket.model_dump_json() for ticket in export.tickets.values())
