"""Makes a suggestion of a group of tickets. It takes a verdict, so the most frequent groups come first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from grounded.core.english.terms import terms
from grounded.desk.gaps.grouping import AskedQuestion
from grounded.desk.gaps.likeness import CLOSE, Likeness
from grounded.desk.suggestions.classifiers import TextModels
from grounded.desk.suggestions.coverage import CoverageCheck
from grounded.desk.suggestions.general import general_answer
from grounded.desk.suggestions.particulars import CUT
from grounded.desk.suggestions.questions import impersonal, question_in
from grounded.desk.suggestions.sorting import plainly_same
from grounded.desk.suggestions.store import LISTED, SuggestionStore
from grounded.desk.suggestions.types import GeneralAnswer, SolvedTicket, SuggestedAnswer
from grounded.messages import Messages, is_english

GROUPS_AT_ONCE = 20
TICKETS_LOOKED_AT = 40
REPLIES_READ = 5
QUESTIONS_READ = 3
OTHER_WORDINGS = 5
FEWEST_WORDS = 3


@dataclass(frozen=True)
class GroupReading:
    store: SuggestionStore
    likeness: Likeness
    messages: Messages
    models: TextModels
    coverage: CoverageCheck

    def steps(self) -> Iterator[int]:
        """Yields 1 for each group that it has read, until none is left."""
        while unread := self.store.unread(GROUPS_AT_ONCE):
            for suggestion_id in unread:
                self._read(suggestion_id)
                yield 1

    def checks(self) -> Iterator[int]:
        """The same for each suggestion that has to be compared with changed documents."""
        # The basis needs the indexes, which an idle workspace has not loaded.
        if not self.store.totals().keys() & {"waiting", "answered"}:
            return
        while due := self.store.due_checks(basis := self.coverage.basis(), GROUPS_AT_ONCE):
            for check in due:
                content, contenders = check.content, self.coverage.contenders(check.content.question)
                if contenders != check.contenders:
                    content = content.model_copy(update=dict(self.coverage.of(content.question, [content.answer])[0]))
                self.store.note_check(check._replace(contenders=contenders, content=content), basis)
                yield 1

    def _read(self, suggestion_id: str) -> None:
        tickets = self.store.latest_tickets(suggestion_id, TICKETS_LOOKED_AT)
        answers = self._answers(tickets)
        question = self._question(answers[0][0], tickets) if answers else ""
        if not terms(question):
            self.store.close(suggestion_id, "unusable")
            return
        asked = replace(self.likeness.embedded({suggestion_id: question})[0], answer=answers[0][1].answer)
        listed = self.likeness.grouping(self.store.founders(self.likeness.space, LISTED), self._one_answer_serves)
        if (same := listed.place([asked])[suggestion_id]).id != suggestion_id:
            self.store.merge(suggestion_id, into=same.id)
            return
        checked = {"basis": self.coverage.basis(), "contenders": self.coverage.contenders(question)}
        coverages = self.coverage.of(question, [general.answer for _, general in answers])
        chosen = next((place for place, coverage in enumerate(coverages) if coverage.conflict), 0)
        source, general = answers[chosen]
        if source.conversation_id != answers[0][0].conversation_id:
            question = self._question(source, tickets)
        others = islice({each.question: each for each in _erased_with(source, tickets)}.values(), OTHER_WORDINGS)
        wordings = dict.fromkeys(impersonal(ticket.question, ticket, self.models) for ticket in others)
        content = SuggestedAnswer(
            **dict(general),
            **dict(coverages[chosen]),
            question=question,
            other_wordings=[wording for wording in wordings if wording != question],
            origin="macro" if source.is_macro else "reply" if source.conversation_id else "ticket",
        )
        self.store.put(asked, content, source, **checked)

    def _one_answer_serves(self, one: AskedQuestion, other: AskedQuestion, similarity: float) -> bool:
        """A wrong merger would lose an answer, so two that have no word in common need very close questions."""
        may_be_same = similarity >= CLOSE or not set(terms(one.answer)).isdisjoint(terms(other.answer))
        return plainly_same(one, other, similarity) or (may_be_same and self.likeness.same(one, other, similarity))

    def _answers(self, tickets: Sequence[SolvedTicket]) -> list[tuple[SolvedTicket, GeneralAnswer]]:
        """The different answers that were given. A macro's comes first, then the one that most others agree with."""
        times = Counter(ticket.gist for ticket in tickets)
        latest = {ticket.gist: ticket for ticket in reversed(tickets)}
        likeliest = sorted(times, key=lambda gist: (not latest[gist].is_macro, not gist, -times[gist]))
        answers = []
        for ticket in (latest[gist] for gist in likeliest[:REPLIES_READ]):
            others = [] if ticket.is_macro else [other.reply for other in tickets if other is not ticket]
            general = general_answer(ticket, others, self.models)
            if len(general.answer.split()) >= FEWEST_WORDS and is_english(general.answer):
                answers.append((ticket, general))
        gists = [set(terms(ticket.gist)) for ticket in tickets]
        return sorted(answers, key=lambda each: (not each[0].is_macro, -_agreement(each[1].answer, gists)))

    def _question(self, source: SolvedTicket, tickets: Sequence[SolvedTicket]) -> str:
        """The commonest wording from which nothing has to be cut, as the full model reads it."""
        if source.is_macro or (source.conversation_id and source.drafted):
            return impersonal(source.question, source, self.models)
        times = Counter(ticket.question for ticket in tickets)
        kin = {ticket.question: ticket for ticket in _erased_with(source, tickets)}.values()
        likeliest = sorted(kin, key=lambda ticket: (-times[ticket.question], not ticket.question.endswith("?")))
        wordings = []
        for ticket in islice(likeliest, QUESTIONS_READ):
            wordings.append(impersonal(question_in(ticket, self.messages), ticket, self.models))
            if CUT not in wordings[-1]:
                break
        return min(wordings, key=lambda wording: wording.count(CUT))


def _erased_with(source: SolvedTicket, tickets: Sequence[SolvedTicket]) -> list[SolvedTicket]:
    """A suggestion is erased with one conversation, so it holds the words of no other."""
    return [ticket for ticket in tickets if ticket.conversation_id in (source.conversation_id, None)]


def _agreement(answer: str, gists: Sequence[set[str]]) -> float:
    own = set(terms(answer))
    return sum(len(own & gist) / (len(own | gist) or 1) for gist in gists)
