"""Sorts every solved ticket into a group, with no model slower than the embedder."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from grounded.core.english.scope import names_in
from grounded.core.english.terms import terms
from grounded.desk.gaps.grouping import AskedQuestion
from grounded.desk.gaps.likeness import Likeness, key_terms, name_other_codes
from grounded.desk.suggestions.classifiers import TextModels
from grounded.desk.suggestions.general import GIST_CHARACTERS, gist_of
from grounded.desk.suggestions.questions import impersonal, question_in
from grounded.desk.suggestions.store import LISTED, SuggestionStore
from grounded.desk.suggestions.types import SolvedTicket
from grounded.messages import Messages

SORTED_AT_ONCE = 100
SAME_ANSWER = 0.85


@dataclass(frozen=True)
class Sorting:
    store: SuggestionStore
    likeness: Likeness

    def steps(self) -> Iterator[int]:
        """Yields how many tickets each step sorted, until none is left."""
        space, small_model = self.likeness.space, Messages(None)
        grouping = cache(lambda: self.likeness.grouping(self.store.founders(space, ("unread", *LISTED)), plainly_same))
        before: list[SolvedTicket] = []
        # The same tickets come again when their founder has gone meanwhile. The next round knows that it has.
        while (waiting := self.store.ungrouped(space, SORTED_AT_ONCE)) and waiting[0].id not in _ids(before):
            tickets = before = [_skimmed(ticket, small_model, TextModels(self.likeness.embedder)) for ticket in waiting]
            asked = self.likeness.embedded({ticket.id: ticket.question for ticket in tickets})
            founders = grouping().place([replace(q, answer=t.gist) for q, t in zip(asked, tickets, strict=True)])
            self.store.place([(ticket, founders[ticket.id]) for ticket in tickets], space)
            yield len(tickets)


def plainly_same(one: AskedQuestion, other: AskedQuestion, _similarity: float) -> bool:
    """The same words, or a near question that got the same answer. Other rewordings are merged when they are read."""
    if key_terms(one.text) == key_terms(other.text):
        return True
    ours, theirs = set(terms(one.answer)), set(terms(other.answer))
    if len(ours & theirs) <= SAME_ANSWER * len(ours | theirs) or name_other_codes(one.text, other.text):
        return False
    # "Yes, within five days" answers many questions, and says nothing of what was asked.
    named = set(terms(" ".join(names_in(one.text) ^ names_in(other.text))))
    differing = set(key_terms(one.text)) ^ set(key_terms(other.text))
    return not named & differing and not differing & (ours ^ theirs) and bool(ours & set(key_terms(one.text)))


def _skimmed(ticket: SolvedTicket, messages: Messages, models: TextModels) -> SolvedTicket:
    question = impersonal(ticket.question or question_in(ticket, messages), ticket, models)
    return ticket.model_copy(update={"question": question, "gist": gist_of(ticket.reply)[:GIST_CHARACTERS]})


def _ids(tickets: list[SolvedTicket]) -> set[str]:
    return {ticket.id for ticket in tickets}
