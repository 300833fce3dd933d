"""From the clauses of a message to its requests, so that each gets a verdict of its own."""

from collections.abc import Iterator, Sequence
from statistics import mean

from grounded.core.english.identifiers import identifiers_in
from grounded.core.english.words import content_words
from grounded.messages.clauses import Clause, Label
from grounded.messages.types import Request

MAX_REQUESTS = 12
"""Any more are judged together as the last one, so none is dropped and a long message stays quick."""
DOUBT = 0.4
"""A clause this likely to ask something is a request: a needless hand-off costs less than a lost complaint."""
DOUBT_WHEN_ALONE = 0.1
"""The same, when the message would otherwise ask nothing."""
PLAIN_QUESTION_WORDS = 3
CONTEXT_CHARACTERS = 1200

ASKING = (Label.QUESTION, Label.ORDER)


def labels_of(clauses: Sequence[Clause]) -> list[Label]:
    """A fenced block is context for what is asked around it. Only where nothing is, may the block itself ask."""
    around = _by_odds([clause for clause in clauses if not clause.words[0].is_fenced])
    if not set(around) & set(ASKING):
        return _by_odds(clauses)
    labels = iter(around)
    return [Label.CONTEXT if clause.words[0].is_fenced else next(labels) for clause in clauses]


def _by_odds(clauses: Sequence[Clause]) -> list[Label]:
    likeliest = max((clause.asks for clause in clauses), default=0.0)
    enough = DOUBT if likeliest >= DOUBT else max(likeliest, DOUBT_WHEN_ALONE)
    return [
        max(ASKING if clause.asks >= enough else Label.__members__.values(), key=clause.odds.__getitem__)
        for clause in clauses
    ]


def requests_among(clauses: Sequence[Clause], labels: Sequence[Label]) -> list[Request]:
    needs = _needs(clauses, [place for place, label in enumerate(labels) if label in ASKING])
    requests: list[Request] = []
    for need in needs:
        around = list(_around(need, labels))
        tried, story = ([clauses[at] for at in around if labels[at] is label] for label in (Label.TRIED, Label.CONTEXT))
        # What was tried comes first, since the reader sees only the start of a long context.
        context = [*(each.text for each in (*tried, *story)), *(before.text for before in requests[-1:])]
        request = request_of([clauses[place] for place in need], " ".join(context), story)
        requests.append(request.model_copy(update={"tried": " ".join(each.text for each in tried)}))
    return requests


def request_of(stating: Sequence[Clause], context: str = "", story: Sequence[Clause] = ()) -> Request:
    distinct = list({clause.text.casefold(): clause for clause in stating}.values())
    text = " ".join(clause.text if clause is distinct[-1] else _with_stop(clause) for clause in distinct)
    orders = any(clause.odds[Label.ORDER] > max(clause.odds[Label.QUESTION], DOUBT / 2) for clause in stating)
    # A log names many codes, and the customer knows best which one matters.
    codes = _codes_in(stating) or _codes_in(story)
    return Request(
        text=text,
        context=context[:CONTEXT_CHARACTERS],
        leans=min(clause.leans for clause in stating) > 0,
        kind="order" if orders else "question",
        codes=codes,
        is_guess=not codes and not any(map(_plainly_asks, stating)),
    )


def _plainly_asks(clause: Clause) -> bool:
    """A question mark in a subject may be left from an earlier mail, and "Hello?" is about nothing."""
    is_question = clause.text.endswith("?") and not clause.words[-1].in_subject
    return clause.asks >= DOUBT or (is_question and len(content_words(clause.text)) >= PLAIN_QUESTION_WORDS)


def _with_stop(clause: Clause) -> str:
    """A subject has none, and would run into the sentence that follows it."""
    return f"{clause.text}." if clause.words[-1].in_subject and clause.text[-1:].isalnum() else clause.text


def _needs(clauses: Sequence[Clause], asking: Sequence[int]) -> list[list[int]]:
    """The places of the clauses that state each need."""
    needs: list[list[int]] = []
    for place in asking:
        likeness = [mean(clauses[place].same_need(clauses[other]) for other in need[:MAX_REQUESTS]) for need in needs]
        if likeness and max(likeness) > 0:
            needs[likeness.index(max(likeness))].append(place)
        elif len(needs) < MAX_REQUESTS:
            needs.append([place])
        else:
            needs[-1].append(place)
    return needs


def _around(need: Sequence[int], labels: Sequence[Label]) -> Iterator[int]:
    """A story belongs to the requests on either side of it."""
    first = max((at + 1 for at in range(need[0]) if labels[at] in ASKING), default=0)
    last = next((at for at in range(need[-1] + 1, len(labels)) if labels[at] in ASKING), len(labels))
    yield from range(first, last)


def _codes_in(clauses: Sequence[Clause]) -> tuple[str, ...]:
    """Its form makes a word a code. The model says whether it is asked about, or is the customer's own number."""
    asking = [(clause.text, " ".join(clause.asked_about)) for clause in clauses if clause.asked_about]
    return tuple(dict.fromkeys(code for text, about in asking for code in identifiers_in(text) if code in about))
