from datetime import timedelta

import pytest

from grounded.core.errors import UnavailableError
from grounded.desk.trial.rehearsal import Rehearsal
from grounded.desk.trial.store import TrialStore
from tests.support.desk import COVERED, UNCOVERED, open_desk
from tests.support.documents import add
from tests.support.settings import settings_in
from tests.support.solved_tickets import as_csv

ROWS = [
    ("", COVERED, "Choose Forgot password.", ""),
    ("", UNCOVERED, "Yes. I have told dana@post.example.", ""),
    ("", UNCOVERED, "<b>Yes</b>", ""),
]


def start(desk, rows=ROWS, name="past.csv", **parameters):
    reply = desk.client.post("/api/trials", params=parameters, files={"file": (name, as_csv(rows))})
    return f"trials/{reply.json()['trial']['id']}"


def finished(desk, trial):
    while desk.workspace.trial_runner.run_next():
        pass
    return desk.call("GET", trial)


def rate(desk, trial, drafted, handed_off):
    for ticket in desk.items(f"{trial}/tickets"):
        rating = drafted if ticket["draft"]["handling"] == "drafted" else handed_off
        desk.call("PUT", f"{trial}/tickets/{ticket['position']}/rating", {"rating": rating})


def test_a_trial_drafts_beside_the_real_reply_and_leaves_no_trace_at_the_desk(either_desk):
    desk = either_desk
    trial = start(desk, name="<i>past.csv")

    report = finished(desk, trial)

    drafts = {ticket["sent_reply"]: ticket["draft"] for ticket in desk.items(f"{trial}/tickets")}
    assert "choose Forgot password" in drafts["Choose Forgot password."]["text"]
    assert drafts["Yes. I have told [email]."]["handling"] == "handed_off"
    assert (report["trial"]["status"], report["drafted"]["count"], report["handed_off"]["count"]) == ("done", 1, 2)
    assert report["gains"] == [{"action": "write", "title": UNCOVERED, "tickets": 2}]
    assert (desk.gaps(), desk.items("conversations"), desk.call("GET", "activity", days=1)["days"][0]["refused"]) == (
        [],
        [],
        0,
    )
    page = desk.client.get(f"/api/{trial}/report.html").text
    assert (report["rated"], "Sendable" in page, "nothing is known" in page, "<i>" in page) == (
        None,
        False,
        True,
        False,
    )


def test_a_question_is_recorded_in_the_middle_of_making_the_report(either_desk, monkeypatch):
    desk, trial = either_desk, start(either_desk)
    finished(desk, trial)
    turns, read_tickets = [], TrialStore.run_tickets

    def read_after_a_question(*arguments):
        turns.append(desk.ask(COVERED)["turn_id"])
        return read_tickets(*arguments)

    monkeypatch.setattr(TrialStore, "run_tickets", read_after_a_question)
    assert desk.client.get(f"/api/{trial}/report.html").is_success
    assert turns
    assert None not in turns


def test_a_second_run_shows_what_changed_and_keeps_the_ratings_of_the_rest(either_desk):
    desk = either_desk
    first = start(desk)
    finished(desk, first)
    rate(desk, first, "send", "should_have_answered")
    assert {name: share["count"] for name, share in desk.call("GET", first)["rated"].items()} == {
        "sendable": 1,
        "wrong": 0,
        "handed_off": 2,
    }
    add(desk.workspace, {"paying.md": "# Paying\n\nWe accept bitcoin."})

    second = f"trials/{desk.call('POST', f'{first}/again')['id']}"

    report = finished(desk, second)
    assert (report["change"]["newly_drafted"], report["change"]["no_longer_drafted"], report["trial"]["rated"]) == (
        2,
        0,
        1,
    )
    changed = desk.items(f"{second}/tickets", changed=True)
    assert [(each["earlier"]["handling"], each["rating"]) for each in changed] == [("handed_off", None)] * 2
    assert (
        desk.status_of("PUT", f"{second}/tickets/{changed[0]['position']}/rating", {"rating": "rightly_handed_off"})
        == 422
    )


def test_the_draw_does_not_follow_the_order_of_the_file(desk):
    rows = [("", f"Question {number}?", "", "") for number in range(200)]

    def drawn(rows):
        trial_id = start(desk, rows, most=50).removeprefix("trials/")
        return [int(ticket.message[9:-1]) for ticket in desk.workspace.trials.store.past_tickets(trial_id).values()]

    assert drawn(rows) == drawn(rows[::-1])
    assert 15 <= sum(number < 100 for number in drawn(rows)) <= 35


def test_a_cancelled_trial_keeps_what_it_has_and_can_be_deleted(desk):
    trial = start(desk)
    desk.workspace.trial_runner.run_next()

    desk.call("POST", f"{trial}/cancel")

    summary = finished(desk, trial)["trial"]
    assert (summary["status"], summary["run"], summary["drawn"]) == ("cancelled", 1, 3)
    desk.call("DELETE", trial)
    assert (desk.status_of("GET", trial), desk.items("trials")) == (404, [])


def test_a_trial_goes_on_after_a_failed_search_and_after_its_process_died(tmp_path, desk_clock, monkeypatch):
    settings = settings_in(tmp_path, embedding_model="none")
    with open_desk(settings, clock=desk_clock) as desk, monkeypatch.context() as patch:
        trial = start(desk)
        desk.workspace.trial_runner.run_next()
        for failure in (UnavailableError("The index is down."), KeyboardInterrupt()):

            def fail(*_, failure=failure):
                raise failure

            patch.setattr(Rehearsal, "draft", fail)
            with pytest.raises(type(failure)):
                desk.workspace.trial_runner.run_next()
        assert desk.call("GET", trial)["trial"]["problem"] == "The index is down."

    desk_clock.now += timedelta(minutes=1)
    with open_desk(settings, clock=desk_clock) as desk:
        summary = finished(desk, trial)["trial"]

    assert (summary["status"], summary["run"], summary["problem"]) == ("done", 3, None)


def test_the_threshold_that_the_ratings_support_is_applied_audited_and_reverted(desk, monkeypatch):
    def threshold():
        return desk.ask(COVERED)["provenance"]["thresholds"]["answer"]

    shipped, trial = threshold(), start(desk, ROWS[:1] * 2)
    finished(desk, trial)
    supporting = {"trial_id": trial.removeprefix("trials/")}
    rate(desk, trial, "wrong", None)
    assert desk.status_of("PUT", "threshold", supporting) == 409
    monkeypatch.setattr("grounded.desk.trial.figures.FEWEST_RATINGS", 2)

    applied = desk.call("PUT", "threshold", supporting)["applied"]

    assert threshold() == applied["value"] > shipped
    assert desk.ask(COVERED)["verdict"] == "REFUSED"
    desk.call("DELETE", "threshold")
    assert (threshold(), desk.call("GET", "threshold")) == (shipped, {"applied": None})
    events = [event["type"] for event in desk.items("audit") if event["type"].startswith("threshold")]
    assert events == ["threshold_reverted", "threshold_applied"]
    desk.become("root", "admin")
    desk.become("olga", "operator")
    assert desk.status_of("PUT", "threshold", supporting) == 403
