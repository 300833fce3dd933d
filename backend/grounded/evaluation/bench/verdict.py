"""A whole verdict over HTTP."""

import re
from collections.abc import Iterator, Sequence
from statistics import mean, median

import anyio

from grounded.app.workspace import Workspace
from grounded.core.callers import COMMAND_LINE
from grounded.evaluation.bench import plain
from grounded.evaluation.bench.results import BenchResult, speed_up
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.server import serving
from grounded.evaluation.bench.stages import Stopwatch, listed
from grounded.evaluation.bench.timing import medians_in_turns, seconds
from grounded.knowledge import Audience
from grounded.verdict import Question

QUESTIONS = 60
RERANKED = 16
TICKETS, TICKET_WORDS = 20, 150
STORY = "For background, we are a small team and have used the product every working day for about two years. "
WARM_UP = "Is this thing on?"


def measure_verdict(rig: Rig) -> Iterator[BenchResult]:
    questions, tickets = rig.some_questions(QUESTIONS), _tickets(rig.questions)
    with rig.open_workspace(rig.loaded_data_dir, rig.models) as workspace:
        pairs = {question: _pairs(workspace, question) for question in (*questions, *tickets)}
    embedder, reranker = plain.embedder(), plain.reranker()

    def embed_and_rerank(question: str) -> None:
        embedder.encode(question)
        reranker.predict(pairs[question])

    with serving(rig, rig.loaded_data_dir) as server:
        server.wait_for_models()
        server.ask(WARM_UP)
        question, beside_question = medians_in_turns(questions, server.ask, embed_and_rerank)
        ticket, beside_ticket = medians_in_turns(tickets, server.ask, embed_and_rerank)
    words = mean(len(passage.split()) for found in pairs.values() for _, passage in found)
    beside = (
        f"Beside Sentence Transformers embedding it and reranking {RERANKED} passages, of {words:.0f} words on average."
    )
    notes = (f"The median of {len(questions)} questions, each asked once.", beside, *_stages(rig, questions))
    yield speed_up("A verdict on a one-line question, over HTTP", question, beside_question, 2, notes)
    notes = (f"The median of {len(tickets)} tickets, each asked once.", beside)
    yield speed_up(f"A verdict on a ticket of {TICKET_WORDS} words", ticket, beside_ticket, 1, notes)


def _tickets(questions: Sequence[str]) -> list[str]:
    """The longest messages, each lengthened with a story or cut to the same number of words."""
    longest = sorted(questions, key=len, reverse=True)[:TICKETS]
    return [
        "".join(re.findall(r"\S+\s*", f"{message}\n\n{STORY * TICKET_WORDS}")[:TICKET_WORDS]) for message in longest
    ]


def _pairs(workspace: Workspace, question: str) -> list[tuple[str, str]]:
    found = workspace.index.candidates(question, Audience.TEAM, RERANKED)
    return [(question, passage.searched_text) for passage in found.passages]


def _stages(rig: Rig, questions: Sequence[str]) -> Iterator[str]:
    """From a second pass, in this process, where the models can be watched."""
    stopwatch = Stopwatch(rig.models)
    rig.models.load_for_verdicts()
    with rig.open_workspace(rig.loaded_data_dir, stopwatch.models) as workspace:

        def ask(question: str) -> dict[str, float]:
            stopwatch.seconds.clear()
            asked = Question(text=question, quote_only=True)
            whole = seconds(lambda: anyio.run(workspace.ask.answer, asked, COMMAND_LINE))
            return stopwatch.seconds | {"search, rules and record": whole - sum(stopwatch.seconds.values())}

        ask(WARM_UP)
        passes = [ask(question) for question in questions]
    stages = dict.fromkeys(stage for one in passes for stage in one)
    for name, average in (("Median", median), ("Mean", mean)):
        yield f"{name} stages: {listed({stage: average([one.get(stage, 0) for one in passes]) for stage in stages})}."
