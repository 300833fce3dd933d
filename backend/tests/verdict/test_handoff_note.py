from grounded.messages.types import Request
from grounded.verdict.handoff_note import handoff_note
from grounded.verdict.rulings import inconclusive
from grounded.verdict.types import Reason
from tests.support.rulings import answered, passage, refused


def test_the_note_says_what_is_open_what_was_searched_and_what_is_verified():
    lead = passage("We host in the EU.", "Regions", "regions.md", internal=True)
    rulings = [
        answered("How long is a refund?", passage("It takes **5 days**.", "Refunds", "refunds.md")),
        refused(Request(text="Can we self-host?", context="We are a bank."), lead, missing_terms=["self-host"]),
    ]

    *lines, next_step, gap, request, verified = handoff_note(rulings).split("\n")

    assert lines == [
        "Request: Can we self-host?",
        "Context: We are a bank.",
        "Verified: nothing. It does not match.",
        "Searched: 40 passages, by keywords. The best one lacks: self-host.",
        "Closest: regions.md, Regions, internal",
    ]
    assert next_step.startswith("Next step: Read the closest passages")
    assert (gap, request) == ("", "Request: How long is a refund?")
    assert verified == "Verified: “It takes 5 days.” (refunds.md, Refunds)"


def test_a_conflict_gives_both_quotes_with_their_dates():
    sources = [passage("It is 30 days.", filename="a.md"), passage("It is 14 days.", filename="b.md")]
    quotes = [source.cite() for source in sources]

    note = handoff_note([refused("How long?", *sources, reason=Reason.CONFLICTING_SOURCES, conflict=quotes)])

    assert "Source of 2026-03-01: “It is 30 days.” (a.md, Help)" in note
    assert "Source of 2026-03-01: “It is 14 days.” (b.md, Help)" in note


def test_a_search_that_failed_is_not_passed_off_as_one_that_found_nothing():
    note = handoff_note([inconclusive(Request(text="How long?"), Reason.SEARCH_FAILED, "Chroma is down.")])

    assert "Chroma is down.\nSearched: nothing.\nNext step: Ask again" in note
