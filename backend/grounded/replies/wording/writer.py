"""Words a decision: the model's sentences for as long as they pass the check, and the quotes for whatever is left."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing

from anyio import to_thread

from grounded.core.errors import UnavailableError
from grounded.core.health import Dependency
from grounded.knowledge import Citation
from grounded.platform.ollama.types import ChatMessage, ChatModel
from grounded.replies.claims.checker import ClaimChecker
from grounded.replies.types import Token, Wording
from grounded.replies.wording.prompt import prompt_for
from grounded.replies.wording.review import Review, Reviewer
from grounded.replies.wording.shown import ShownAnswer
from grounded.replies.wording.stream import Splitter
from grounded.verdict import Decision, Verdict


class Writer:
    def __init__(self, chat: ChatModel, checker: ClaimChecker) -> None:
        self.chat = chat
        self.checker = checker

    def health(self) -> Dependency:
        return self.chat.health()

    async def warm_up(self) -> None:
        await self.chat.load()

    async def word(self, decision: Decision, *, quote_only: bool) -> AsyncGenerator[Token | Wording, None]:
        """Tokens, then exactly one `Wording`. Closing the generator stops the model."""
        shown = ShownAnswer()
        use_model = not quote_only
        for question, citations in answered_parts(decision):
            if use_model:
                try:
                    async with aclosing(self._word_part(question, citations, decision, shown)) as tokens:
                        async for token in tokens:
                            yield token
                    continue
                except UnavailableError as error:
                    shown.note(f"{error} The documents are quoted.")
                    use_model = False
            for token in shown.quote(citations):
                yield token
        yield shown.wording()

    async def reviews(
        self, prompt: Sequence[ChatMessage], reviewer: Reviewer, note: Callable[[str | None], None]
    ) -> AsyncGenerator[Review, None]:
        """Each unit of the model's reply, checked as soon as it is whole."""
        splitter = Splitter()
        async with aclosing(self.chat.reply(prompt)) as fragments:
            async for fragment in fragments:
                note(fragment.notice)
                for unit in splitter.feed(fragment.text):
                    yield await to_thread.run_sync(reviewer.review, unit, abandon_on_cancel=True)
        for unit in splitter.finish():
            yield await to_thread.run_sync(reviewer.review, unit, abandon_on_cancel=True)

    async def _word_part(
        self, question: str, citations: list[Citation], decision: Decision, shown: ShownAnswer
    ) -> AsyncGenerator[Token, None]:
        """Each request gets a prompt of its own, because a small model that is asked two things answers one."""
        owed = shown.owed(citations, question)
        if prompt := prompt_for(question, owed):
            reviewer = Reviewer(self.checker, decision.citations, question)
            async with aclosing(self.reviews(prompt, reviewer, shown.note)) as reviews:
                async for review in reviews:
                    shown.note(review.notice)
                    if not review.verification.supported:
                        # What follows may lean on the dropped sentence, so the model's turn ends here.
                        shown.drop(review)
                        break
                    for token in shown.show(review):
                        yield token
                else:
                    owed = list(map(shown.rest_of, shown.owed(citations, question)))
                    if owed:
                        shown.note("The model left out part of the answer, so the documents are quoted.")
        elif owed:
            shown.note("The passage is too long for the model, so it is quoted.")
        for token in shown.quote(owed):
            yield token


def answered_parts(decision: Decision) -> list[tuple[str, list[Citation]]]:
    by_number = {citation.number: citation for citation in decision.citations}
    return [
        (part.question, [by_number[number] for number in part.citations])
        for part in decision.parts
        if part.verdict is Verdict.ANSWERED
    ]
