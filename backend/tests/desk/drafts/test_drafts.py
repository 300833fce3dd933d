from datetime import timedelta

import anyio
import pytest

from grounded.app.examples import EXAMPLES
from grounded.core.callers import LOCAL_USER
from grounded.verdict.types import Question
from tests.support.desk import ARTICLES, COVERED, UNCOVERED, open_desk
from tests.support.settings import settings_in
from tests.support.shop import Shop, tools_file

REFUND = "How long does a refund take?"
OTHER = "Do you sponsor marathons?"


@pytest.fixture
def shop():
    with Shop() as shop:
        yield shop


@pytest.fixture
def desk(tmp_path, desk_clock, shop, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", "plainwords")
    tools = tools_file(tmp_path, shop.url, extra='reply = "Your order has {status}."')
    with open_desk(settings_in(tmp_path, embedding_model="none", tools_file=tools), clock=desk_clock) as desk:
        yield desk


def opened(desk, answer):
    return desk.call("GET", f"drafts/{answer['draft_id']}")


def edited(desk, answer, old, new):
    draft = opened(desk, answer)
    return desk.call(
        "PUT", f"drafts/{draft['id']}", {"text": draft["text"].replace(old, new), "version": draft["version"]}
    )


def changed(desk, answer, **change):
    return desk.call(
        "POST", f"drafts/{answer['draft_id']}/changes", {"change": change, "version": opened(desk, answer)["version"]}
    )


def test_edits_and_the_hand_off_survive_a_corrected_request(desk):
    conversation = desk.start()
    answer = desk.ask(UNCOVERED, conversation)
    edited(desk, answer, "Kind regards", "Sorry for the wait.\n\nYours, Ada")
    desk.call("POST", "handoffs", {"turn_id": answer["turn_id"], "note": "Ask finance."})

    corrected = desk.ask(UNCOVERED, conversation, requests=[REFUND])

    text = opened(desk, corrected)["text"]
    assert all(words in text for words in ("Sorry for the wait.", "Yours, Ada", "5 business days"))
    assert "colleague" not in text
    turn = desk.call("GET", f"conversations/{conversation}")["turns"][-1]
    assert (turn["handoff_status"], turn["handed_off"]["note"]) == ("open", "Ask finance.")
    assert desk.call("POST", "handoffs", {"turn_id": corrected["turn_id"]})["note"] == "Ask finance."
    assert len(desk.items("handoffs")) == 1


def test_a_passage_replaces_the_line_of_the_request_that_was_chosen(desk):
    desk.call("PUT", "template", {"handed_off": "Open: {request}", "topic": ""})
    answer = desk.ask("Two things.", desk.start(), requests=[UNCOVERED, OTHER])

    draft = changed(desk, answer, action="use_passage", chunk_id=desk.find("seat"), request=OTHER)

    assert [(part["kind"], part["request"]) for part in draft["parts"][1:-1]] == [
        ("answer", OTHER),
        ("holding", UNCOVERED),
    ]
    assert changed(desk, answer, action="start_again")["text"] == answer["draft"]


@pytest.mark.parametrize("how", ["made internal", "deleted"])
def test_a_withdrawn_document_is_left_out_with_a_notice(desk, how):
    conversation, library = desk.start(), desk.workspace.library
    answer = desk.ask(REFUND, conversation)
    before = edited(desk, answer, "A refund takes", "Sorry!\n\nYour refund takes")

    if how == "deleted":
        library.delete(answer["citations"][0]["document_id"], LOCAL_USER)
    else:
        library.upload_marked({"refunds.md": ARTICLES["refunds.md"].encode()}, LOCAL_USER, True)

    draft = opened(desk, answer)
    assert [part["kind"] for part in draft["parts"]] == ["greeting", "own", "holding", "closing"]
    assert draft["left_out"] == ["Refunds"]
    assert "business days" not in desk.call("GET", f"conversations/{conversation}")["turns"][0]["answer"]["draft"]
    assert "business days" not in edited(desk, answer, draft["text"], before["text"])["text"]


def test_a_likely_answer_enters_the_draft_only_when_it_is_accepted_and_is_never_internal(desk):
    cited = desk.workspace.index.chunk(desk.find("seat")).cite()
    desk.rule({UNCOVERED: {"likely": (cited,)}, OTHER: {"likely": (cited.model_copy(update={"internal": True}),)}})
    answer = desk.ask("Two things.", desk.start())
    use = {"action": "use_likely", "turn_id": answer["turn_id"]}

    def kinds(**change):
        return [part["kind"] for part in changed(desk, answer, **change)["parts"][1:-1]]

    assert "seat" not in answer["draft"]
    assert kinds(**use, request=UNCOVERED) == ["answer", "holding"]
    internal = {"change": use | {"request": OTHER}, "version": opened(desk, answer)["version"]}
    assert desk.status_of("POST", f"drafts/{answer['draft_id']}/changes", internal) == 409


def test_a_renewed_proposals_run_is_seen_by_everyone_and_its_line_replaces_the_holding_line(desk, desk_clock, shop):
    desk.become("root", "admin")
    desk.become("vera", "viewer")
    conversation = desk.start()
    answer = desk.ask("Where is order 7?", conversation)
    proposal = answer["proposals"][0]["id"]
    desk_clock.now += timedelta(hours=1)
    desk.become("root", "admin")
    desk.call("POST", f"tools/proposals/{proposal}/renew")
    desk.call("POST", "tools/execute", {"proposal_id": proposal, "approved": True})
    desk.become("vera", "viewer")

    shown = desk.call("GET", f"conversations/{conversation}")["turns"][0]["answer"]["proposals"][0]
    assert (shown["status"], shown["values"]) == ("executed", {"status": "shipped"})
    assert opened(desk, answer)["text"] == "Hello,\n\nYour order has shipped.\n\nKind regards"
    corrected = desk.ask("Where is order 7?", conversation, requests=["Where is order 7?"])
    assert [each["status"] for each in corrected["proposals"] if each["tool_name"] == "look_up_order"] == ["executed"]
    assert (
        "shipped"
        not in edited(desk, answer, "Your order has shipped.", "It left.")["text"] + opened(desk, answer)["text"]
    )


def test_what_is_reopened_says_what_happened(desk):
    conversation = desk.start()

    async def stop_at_once():
        events = desk.workspace.ask.stream(Question(text=COVERED, conversation_id=conversation), LOCAL_USER)
        await anext(events)
        await events.aclose()

    anyio.run(stop_at_once)
    [turn] = desk.call("GET", f"conversations/{conversation}")["turns"]
    desk.call("PUT", f"turns/{turn['id']}/reply", {"text": turn["answer"]["draft"], "edited": False})

    assert (turn["answer"]["wording"]["by"], opened(desk, turn["answer"])["edited"]) == ("none", False)


def test_every_example_in_the_api_reference_runs(desk):
    paths = desk.client.get("/openapi.json").json()["paths"]
    for path in EXAMPLES:
        example = paths[path]["post"]["requestBody"]["content"]["application/json"]["example"]
        assert desk.client.post(path, json=example).status_code == 200, path


def test_invalid_input_gets_a_sentence_for_each_field(desk):
    error = desk.client.put("/api/template", json={"handed_off": "", "closing": "x" * 3000}).json()["error"]

    assert error["fields"] == {
        "handed_off": "This line cannot be empty: the customer must hear of a request that is not answered.",
        "closing": "This may hold up to 2,000 characters.",
    }
