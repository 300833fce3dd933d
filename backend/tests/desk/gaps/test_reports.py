import csv
from datetime import timedelta

import pytest

from grounded.desk.gaps import gaps
from grounded.evaluation.case_files import read_cases
from tests.support.desk import COVERED, IN_OTHER_WORDS, UNCOVERED
from tests.support.documents import add

FAX = "What is your fax number?"


def rows_of(sheet):
    return list(csv.DictReader(sheet.decode("utf-8-sig").splitlines(keepends=True)))


def summary(desk, **parameters):
    return [(gap["request"], gap["count"], gap["status"]) for gap in desk.gaps(**parameters)]


def test_refused_requests_are_grouped_most_frequent_first(either_desk):
    desk = either_desk
    desk.ask("Is bitcoin accepted?")
    desk.ask(f"{COVERED} {UNCOVERED}", desk.start())
    desk.ask(FAX)
    desk.ask("Delete our production project now.")

    assert summary(desk) == [(UNCOVERED, 2, "open"), (FAX, 1, "open")]
    assert (desk.gaps()[0]["kind"], desk.gaps()[0]["other_wordings"]) == ("not_written", ["Is bitcoin accepted?"])
    assert desk.call("GET", "gaps", limit=1)["total"] == 2


def test_a_gap_closes_with_its_document_and_opens_again_without_it(either_desk):
    desk = either_desk
    desk.ask(FAX)
    desk.ask(UNCOVERED)

    added = add(desk.workspace, {"paying.md": "# Paying\n\nWe accept bitcoin."})["paying.md"]

    assert summary(desk) == [(UNCOVERED, 1, "closed"), (FAX, 1, "open")]
    assert desk.gaps()[0]["closed_by"]["filename"] == "paying.md"
    desk.call("DELETE", f"documents/{added.document_id}")
    assert summary(desk) == [(UNCOVERED, 1, "open"), (FAX, 1, "open")]


def test_questions_that_only_sound_alike_are_different_gaps(either_desk):
    desk = either_desk
    cancel, order, renew = (
        f"How do I {what}?" for what in ("cancel my subscription", "cancel my order", "renew my subscription")
    )
    for question in (cancel, cancel, cancel, order, order, renew):
        desk.ask(question)

    desk.call("POST", "saved-answers", {"question": renew, "reply": "To renew your subscription, choose Renew."})

    assert summary(desk) == [(cancel, 3, "open"), (order, 2, "open"), (renew, 1, "closed")]


def test_a_gap_stays_open_for_the_wordings_that_are_still_not_answered(desk):
    reworded = "Is bitcoin accepted as payment?"
    for question in (reworded, UNCOVERED, UNCOVERED):
        desk.ask(question)
    desk.gaps()

    desk.confirm(UNCOVERED, "revoke a seat")

    [gap] = desk.gaps()
    assert (gap["request"], gap["count"], gap["answered"], gap["status"]) == (reworded, 3, 2, "open")


@pytest.mark.parametrize(
    ("error", "kind"),
    [("SYNC-4410", "not_recognised"), ("Cannot lock the shared calendar", "not_recognised"), ("SYNC-9", "not_written")],
)
def test_a_refused_ticket_about_a_documented_error_is_not_a_missing_article(desk, error, kind):
    add(desk.workspace, {"sync.md": "# Cannot lock the shared calendar\n\nSYNC-4410 goes away after a restart."})

    desk.ask(
        f"Since our move last spring the calendar has shown {error} every night. Can we bill you for the lost hours?"
    )
    add(desk.workspace, {"hours.md": "# Lost property\n\nThe desk keeps lost things for 48 hours."})

    assert {gap["kind"] for gap in desk.gaps()} == {kind}


def test_a_confirmation_closes_a_gap_as_an_article_that_was_not_recognised(desk):
    desk.ask(IN_OTHER_WORDS)
    desk.confirm(IN_OTHER_WORDS, "revoke a seat")

    [gap] = desk.gaps()

    assert (gap["status"], gap["kind"], gap["lead"]["filename"]) == ("closed", "not_recognised", "seats.md")


def test_a_gap_outlives_the_conversation_that_first_asked_it(either_desk):
    desk = either_desk
    conversation = desk.start()
    desk.ask(UNCOVERED, conversation)
    desk.ask("Is bitcoin accepted?")
    desk.gaps()

    desk.call("DELETE", f"conversations/{conversation}")
    desk.ask("Is bitcoin accepted?")

    assert summary(desk) == [("Is bitcoin accepted?", 2, "open")]


def test_a_report_that_runs_out_of_time_says_what_is_pending_and_goes_on(desk, monkeypatch):
    monkeypatch.setattr(gaps, "PATIENCE_SECONDS", -1)
    monkeypatch.setattr(gaps, "GROUPING_BATCH", 1)
    for question in (UNCOVERED, FAX, UNCOVERED):
        desk.ask(question)

    assert [desk.call("GET", "gaps")["pending"] for _ in range(3)] == [2, 1, 0]
    assert summary(desk) == [(UNCOVERED, 2, "open"), (FAX, 1, "open")]


def test_each_day_counts_verdicts_and_each_draft_once(either_desk, desk_clock):
    desk = either_desk
    desk.ask(UNCOVERED)
    desk_clock.now += timedelta(days=2)
    for copies in ([False], [False, True], []):
        turn_id = desk.ask(COVERED)["turn_id"]
        for edited in copies:
            desk.call("PUT", f"turns/{turn_id}/reply", {"text": "Hello", "edited": edited})

    days = desk.call("GET", "activity", days=3)["days"]

    assert [{name: count for name, count in day.items() if count} for day in days] == [
        {"day": "2026-03-10", "refused": 1},
        {"day": "2026-03-11"},
        {"day": "2026-03-12", "answered": 3, "copied_unchanged": 1, "copied_edited": 1},
    ]
    assert (len(desk.gaps(days=3)), len(desk.gaps(days=2))) == (1, 0)
    assert rows_of(desk.sheet("activity"))[-1]["answered"] == "3"


def test_a_formula_stays_text_in_every_export(desk):
    formula = '=HYPERLINK("x") zeppelin?'
    turn = {"turn_id": desk.ask(formula)["turn_id"]}
    desk.call("POST", "handoffs", turn)
    desk.call("POST", "marks", {**turn, "question": formula})

    for name, column in {"gaps": "request", "handoffs": "title", "cases": "question"}.items():
        assert [row[column] for row in rows_of(desk.sheet(name))] == [f"'{formula}"]


def test_marks_and_confirmations_export_as_cases_that_eval_reads(desk, tmp_path):
    desk.call("POST", "marks", {"turn_id": desk.ask(COVERED)["turn_id"], "question": COVERED})
    desk.confirm(f"-{IN_OTHER_WORDS}", "revoke a seat")
    (tmp_path / "cases.csv").write_bytes(desk.sheet("cases"))

    assert [(case.question, case.expect, case.gold_docs) for case in read_cases(tmp_path / "cases.csv")] == [
        (COVERED, "refuse", ()),
        (f"-{IN_OTHER_WORDS}", "answer", ("seats.md",)),
    ]


def test_a_gap_is_not_closed_by_the_passage_that_it_was_refused_on(desk):
    conversation = desk.start()
    desk.ask(COVERED, conversation)
    assert desk.ask("Does it expire?", conversation)["verdict"] == "REFUSED"

    add(desk.workspace, {"rules.md": "# Password rules\n\nA password has twelve characters or more."})

    assert summary(desk) == [(f"{COVERED} Does it expire?", 1, "open")]


def test_a_conflict_closes_when_one_side_is_deleted(desk):
    added = add(desk.workspace, {"faq.md": "# Billing FAQ\n\nA refund takes 10 business days."})["faq.md"]
    desk.ask("How long does a refund take?")

    desk.call("DELETE", f"documents/{added.document_id}")

    assert [(gap["kind"], gap["closed_by"]["filename"]) for gap in desk.gaps()] == [("conflict", "refunds.md")]
