"""How well the wording check works, and what a real model's wording comes to."""

from collections.abc import Sequence
from statistics import median
from time import perf_counter

from anyio import to_thread

from grounded.app.workspace import Workspace
from grounded.core.errors import UnavailableError
from grounded.core.markdown.labels import without_labels
from grounded.core.shares import Share
from grounded.core.values import Frozen
from grounded.evaluation.wording_claims import ClaimFigures, check_claim_pairs
from grounded.replies import Reviewer, ShownAnswer, Splitter, Writer, answered_parts, prompt_for
from grounded.verdict import Decision

MODEL_REQUESTS = 20

# The model's tokens, and all that may be shown of them.
LABEL_CHECKS = (
    (("14 days [", "5", ",7]"), "14 days"),
    (("14 days.", " [9]", "[1", "2] Ask us."), "14 days. Ask us."),
    (("14 days [Sou", "rce 3]."), "14 days."),
    (("Read argv[", "1]."), "Read argv[1]."),
    (("```\nitems[", "0]\n```"), "```\nitems[0]\n```"),
    (("Maybe 30 days.</thi", "nk>14 days."), "14 days."),
)


class WrittenSentence(Frozen):
    text: str
    survived: bool
    reason: str


class Reply(Frozen):
    """All that the model wrote for one request, read to its end although an operator's would stop at a drop."""

    question: str
    quotes: tuple[str, ...]
    sentences: tuple[WrittenSentence, ...]
    stands: bool
    """Whether it is shown with no quote after it."""
    first_sentence_seconds: float
    completion_seconds: float


class WordingReport(Frozen):
    label_checks: Share
    failures: tuple[str, ...]
    claims: ClaimFigures | None = None
    model: str | None = None
    replies: tuple[Reply, ...] = ()

    def markdown(self) -> str:
        lines = ["| Measure | Result |", "| --- | --- |", f"| Label-filter checks passed | {self.label_checks} |"]
        rows = [*(self.claims.rows() if self.claims else ()), *self._model_rows()]
        return "\n".join([*lines, *(f"| {measure} | {result} |" for measure, result in rows)])

    def _model_rows(self) -> list[tuple[str, object]]:
        rows: list[tuple[str, object]] = [("Chat model", self.model or "not measured")]
        if replies := self.replies:
            rows += [
                ("Sentences that survive", Share.of(one.survived for reply in replies for one in reply.sentences)),
                ("Replies that need no quote after them", Share.of(reply.stands for reply in replies)),
                ("First checked sentence, median", f"{median(r.first_sentence_seconds for r in replies):.2f} s"),
                ("Whole reply, median", f"{median(r.completion_seconds for r in replies):.2f} s"),
            ]
        return rows


async def evaluate_wording(workspace: Workspace, decisions: Sequence[Decision], *, with_model: bool) -> WordingReport:
    """Without `with_model`, only the label filter is checked."""
    failures = tuple(
        f"The label filter showed {shown!r} where {expected!r} is right."
        for tokens, expected in LABEL_CHECKS
        if (shown := _filtered(tokens)) != expected
    )
    label_checks = Share(count=len(LABEL_CHECKS) - len(failures), total=len(LABEL_CHECKS))
    if not with_model:
        return WordingReport(label_checks=label_checks, failures=failures)

    writer = workspace.writer
    claims = await to_thread.run_sync(check_claim_pairs, writer.checker)
    health = await to_thread.run_sync(writer.health)
    replies = []
    if health.status == "ok":
        await writer.warm_up()
        for decision in decisions[:: max(1, len(decisions) // MODEL_REQUESTS)][:MODEL_REQUESTS]:
            replies.append(await _reply(writer, decision))
    return WordingReport(
        label_checks=label_checks, failures=failures, claims=claims, model=health.detail, replies=tuple(replies)
    )


def _filtered(tokens: Sequence[str]) -> str:
    splitter = Splitter()
    units = [*(unit for token in tokens for unit in splitter.feed(token)), *splitter.finish()]
    return " ".join(without_labels(unit.text, evidence="argv[1]") for unit in units)


async def _reply(writer: Writer, decision: Decision) -> Reply:
    question, citations = answered_parts(decision)[0]
    transcript = ShownAnswer()
    sentences: list[WrittenSentence] = []
    started = perf_counter()
    times = []
    if prompt := prompt_for(question, citations):
        try:
            async for review in writer.reviews(prompt, Reviewer(writer.checker, citations, question), transcript.note):
                times.append(perf_counter() - started)
                verdict = review.verification
                sentences.append(WrittenSentence(text=review.text, survived=verdict.supported, reason=verdict.reason))
                list(transcript.show(review))
        except UnavailableError as error:
            sentences.append(WrittenSentence(text="", survived=False, reason=str(error)))
    times.append(perf_counter() - started)
    return Reply(
        question=question,
        quotes=tuple(citation.quote for citation in citations),
        sentences=tuple(sentences),
        stands=all(one.survived for one in sentences) and not transcript.owed(citations, question),
        first_sentence_seconds=times[0],
        completion_seconds=times[-1],
    )
