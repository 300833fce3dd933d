import pytest

from grounded.app.wiring import open_workspace
from grounded.core.callers import LOCAL_USER
from tests.support.settings import settings_in

PEOPLE = "Name;Mail\nDana Whitfield;dana@whitfield.example\nOle Berg;ole@berg.example\n"


@pytest.fixture(scope="module")
def upload(tmp_path_factory):
    with open_workspace(settings_in(tmp_path_factory.mktemp("sheets"), embedding_model="none")) as workspace:

        def upload(name, text, internal=None):
            [report] = workspace.library.upload_marked({name: text.encode()}, LOCAL_USER, internal).files
            return workspace.library.document(report.document_id).internal, report.message or ""

        yield upload


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.csv", PEOPLE, "people"),
        ("b.csv", "Our guests\n\nFirst name,Surname,Home address\nDana,Whitfield,3 Elm Road\n", "people"),
        ("c.csv", "Ticket ID,Subject,Description\n7,Refund,Where is it?\n", "tickets"),
        (
            "d.tsv",
            "Question\tAnswer\nWhere is it?\tHi Dana, it is on its way.\nAnd mine?\tDear Ole, soon.\n",
            "tickets",
        ),
    ],
)
def test_a_sheet_of_people_or_tickets_starts_as_internal_and_says_why(upload, name, text, kind):
    internal, message = upload(name, text)

    assert internal
    assert f"a list of {kind}" in message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("faq.csv", "Question,Answer\nDo you ship abroad?,Yes.\nWho do I write to?,help@shop.example\n"),
        ("desks.csv", "Team,Email\nBilling,billing@shop.example\nSales,sales@shop.example\n"),
        ("shops.csv", "Name,Address,Phone\nLeeds,3 Elm Road,0113 496 0000\nYork,9 Oak Lane,01904 496 000\n"),
        ("prices.csv", "Ticket,Description,Price\nAdult,One day,12\nChild,Under twelve,6\n"),
    ],
)
def test_other_sheets_are_public(upload, name, text):
    assert upload(name, text) == (False, "")


def test_a_sheet_that_was_made_public_stays_so(upload):
    assert not upload("speakers.csv", PEOPLE + "A B;a@b.example\n", internal=False)[0]
    assert not upload("speakers.csv", PEOPLE + "C D;c@d.example\n")[0]
