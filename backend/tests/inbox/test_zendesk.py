import pytest

from grounded.cli.ingest_run import IngestRun
from grounded.inbox.arrivals.store import REOPENED
from tests.support.desk import COVERED
from tests.support.inbox import inbox_settings, open_inbox
from tests.support.zendesk import AGENT


@pytest.fixture
def desk(tmp_path, zendesk):
    with open_inbox(inbox_settings(tmp_path, zendesk.declaration())) as desk:
        desk.poll()
        yield desk


def test_an_expired_token_is_renewed_and_retry_after_is_obeyed(desk, zendesk):
    zendesk.open("Help", COVERED)
    zendesk.tokens.clear()
    zendesk.limited_reads = 1
    [ticket] = desk.poll()
    zendesk.tokens.clear()
    zendesk.faults.append("429")

    assert desk.send(ticket)["status"] == "executed"
    assert (zendesk.too_early, len(zendesk.written(public=True)), zendesk.written(public=False)) == (0, 1, [])


@pytest.mark.parametrize(
    ("meanwhile", "status", "written"),
    [
        (lambda zendesk, number: zendesk.touch(number, tags=["by-a-trigger"]), "executed", 1),
        (lambda zendesk, number: zendesk.comment(number, "Never mind."), "stale", 0),
        (lambda zendesk, number: zendesk.touch(number, status="closed"), "failed", 0),
    ],
)
def test_a_reply_is_guarded_against_a_change_made_meanwhile(desk, zendesk, meanwhile, status, written):
    number = zendesk.open("Help", COVERED)
    zendesk.comment(number, "A note, after which a comment is private by default.", AGENT, public=False)
    zendesk.faults.append(lambda: meanwhile(zendesk, number))

    assert (desk.send(desk.poll()[0])["status"], len(zendesk.written(public=True))) == (status, written)


def test_a_lost_request_is_left_to_a_person(desk, zendesk):
    zendesk.open("Help", COVERED)
    zendesk.faults.append("lost request")
    desk.send(desk.poll()[0])

    [ticket] = desk.poll()

    assert (ticket["status"], zendesk.written(public=True)) == ("open", [])
    assert desk.send(ticket)["status"] == "executed"


def test_what_agents_do_in_zendesk_is_followed(desk, zendesk):
    answered, solved = zendesk.open("Help", COVERED), zendesk.open("Help", COVERED)
    desk.poll()
    zendesk.comment(answered, "Try the link.", AGENT)
    zendesk.touch(solved, status="solved")

    assert [ticket["status"] for ticket in desk.poll()] == ["replied", "closed"]


@pytest.mark.parametrize("answered", [False, True])
def test_a_ticket_that_is_reopened_without_a_comment_needs_a_person_again(desk, zendesk, answered):
    number = zendesk.open("Help", COVERED)
    [drafted] = desk.poll()
    if answered:
        zendesk.comment(number, "Try the link.", AGENT)
    zendesk.touch(number, status="solved")
    desk.poll()
    zendesk.touch(number, status="open")

    [ticket] = desk.poll()

    assert (ticket["status"], ticket["lane"], ticket["problem"]) == ("open", "person", REOPENED)
    assert ticket["draft"] == ("" if answered else drafted["draft"])


def test_a_ticket_that_was_closed_only_here_is_not_reopened_by_a_trigger(desk, zendesk):
    number = zendesk.open("Help", COVERED)
    desk.call("PATCH", f"inbox/{desk.poll()[0]['id']}", {"status": "closed"})
    zendesk.touch(number, status="open", tags=["by-a-trigger"])

    assert [ticket["status"] for ticket in desk.poll()] == ["closed"]


def test_a_private_note_is_added_once_and_audited(tmp_path, zendesk):
    with open_inbox(inbox_settings(tmp_path, zendesk.declaration("private_notes = true"))) as desk:
        zendesk.open("Refund", "How long does a refund take?")
        for _ in range(3):
            [ticket] = desk.poll()

        [note] = zendesk.written(public=False)
        assert ticket["draft"] in note
        assert (zendesk.written(public=True), len(desk.items("audit", type="private_note"))) == ([], 1)
        assert desk.send(ticket)["status"] == "executed"


def test_the_help_center_is_synced_without_drafts_and_with_restricted_articles_internal(desk, zendesk):
    def article(number, **fields):
        text = {"title": f"Article {number} <b>", "body": f"<p>Parcel rule number {number} applies.</p>"}
        return {
            "id": number,
            "locale": "en-us",
            "draft": False,
            "html_url": f"{zendesk.url}/hc/{number}",
            **text,
            **fields,
        }

    def synced():
        run.sync(f"{zendesk.url}/hc/en-us")
        return {each["title"]: each["internal"] for each in desk.items("documents") if "articles" in each["filename"]}

    run = IngestRun(desk.workspace.library, desk.workspace.finder, False, None, None)
    zendesk.articles = [article(1), article(2, draft=True), article(3, user_segment_ids=[7]), article(4)]
    assert synced() == {"Article 1 <b>": False, "Article 3 <b>": True, "Article 4 <b>": False}

    zendesk.articles = [article(1, user_segment_id=7)]
    assert synced() == {"Article 1 <b>": True}

    zendesk.down = True
    assert synced() == {"Article 1 <b>": True}
