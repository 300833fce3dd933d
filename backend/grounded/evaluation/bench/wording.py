"""The wait for the first sentence from a real Ollama."""

from collections.abc import Iterator, Sequence
from contextlib import aclosing
from statistics import median
from time import perf_counter

import anyio

from grounded.app.workspace import Workspace
from grounded.core.batches import batched
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import UnavailableError
from grounded.evaluation.bench.results import BenchResult, speed_up
from grounded.evaluation.bench.rig import Rig
from grounded.knowledge import Audience
from grounded.platform.ollama.types import ChatMessage
from grounded.replies import INSTRUCTION, Splitter, Token
from grounded.verdict import Question, Verdict

CANDIDATES = 24
QUESTIONS = 9
TURN = 3
CHUNKS = 5


def measure_wording(rig: Rig) -> Iterator[BenchResult]:
    with rig.open_workspace(rig.loaded_data_dir, rig.models) as workspace:
        ollama = workspace.writer.health()
        if ollama.status != "ok":
            raise UnavailableError(ollama.detail)
        rig.models.load()
        decisions = (workspace.decider.decide(Question(text=text), []) for text in rig.some_questions(CANDIDATES))
        answered = [decision.question for decision in decisions if decision.verdict is Verdict.ANSWERED][:QUESTIONS]
        if not answered:
            raise UnavailableError("None of the questions is answered, so nothing is worded.")
        product, beside = anyio.run(_in_turns, workspace, answered)
    notes = (
        f"The median of {len(answered)} answered questions, verdict included. Where the check drops the model's first "
        "sentence, the quote that replaces it is timed.",
        f"Beside the same model's first sentence, unchecked, from a prompt of the top {CHUNKS} chunks.",
        f"The model: {ollama.detail}",
    )
    yield speed_up("The first checked sentence", median(product), median(beside), 1, notes)


async def _in_turns(workspace: Workspace, questions: Sequence[str]) -> tuple[list[float], list[float]]:
    """Ollama caches the start of the last prompt alone, so each rival's turn opens with its own."""
    product, beside = [], []
    for turn in batched(questions, TURN):
        await workspace.writer.warm_up()
        product += [await _first_checked(workspace, question) for question in turn]
        await _first_plain(workspace, "Say yes.")
        beside += [await _first_plain(workspace, _plain_prompt(workspace, question)) for question in turn]
    return product, beside


async def _first_checked(workspace: Workspace, question: str) -> float:
    began = perf_counter()
    async with aclosing(workspace.ask.stream(Question(text=question), COMMAND_LINE)) as events:
        async for event in events:
            if isinstance(event, Token):
                break
        return perf_counter() - began


async def _first_plain(workspace: Workspace, prompt: str) -> float:
    messages = (ChatMessage(role="system", content=INSTRUCTION), ChatMessage(role="user", content=prompt))
    splitter = Splitter()
    began = perf_counter()
    async with aclosing(workspace.writer.chat.reply(messages)) as fragments:
        async for fragment in fragments:
            if any(splitter.feed(fragment.text)):
                break
        return perf_counter() - began


def _plain_prompt(workspace: Workspace, question: str) -> str:
    found = workspace.index.candidates(question, Audience.TEAM, CHUNKS)
    return "\n\n".join(["Facts:", *(passage.searched_text for passage in found.passages), f"Question: {question}"])
