"""The reply to a customer, from the first draft to an answer saved for next time."""

from collections.abc import Sequence

from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError, UnavailableError
from grounded.core.redaction.masks import mask_private, mask_secrets
from grounded.knowledge import SAVED_ANSWERS, Audience, FileReport, Index, Library, current_passage
from grounded.replies.draft import Drafter, sendable
from grounded.replies.parts import Parts, placed
from grounded.replies.saved import article, filename_for, without_courtesies
from grounded.replies.store import TemplateStore
from grounded.replies.types import DraftPart, Template, WrittenAnswer
from grounded.verdict import Decision


class Replies:
    def __init__(self, templates: TemplateStore, index: Index, library: Library, auditor: AuditTrail) -> None:
        self._templates = templates
        self._index = index
        self._library = library
        self._auditor = auditor

    def template(self) -> Template:
        return self._templates.get()

    def set_template(self, template: Template, caller: Caller) -> None:
        with self._auditor.transaction():
            self._templates.put(template)
            self._auditor.record("template_changed", caller, {"template": template})

    def draft(self, decision: Decision, worded: str | None = None, name: str = "") -> Parts:
        """Never fails: with the database down, the customer can still be told that someone will look into it."""
        try:
            return self._drafter().draft(decision, worded, name)
        except UnavailableError:
            return Drafter(Template()).draft(decision, worded, name)

    def passage(self, chunk_id: str, request: str | None = None, topic: str = "") -> DraftPart:
        chunk = current_passage(self._index, chunk_id)
        if chunk.internal:
            raise ConflictError(f"{chunk.filename} is internal, so its text cannot go into a reply.")
        return self._drafter().answer("answer", [chunk.cite()], request, topic=topic)

    def likely(self, decision: Decision, request: str, topic: str) -> DraftPart:
        """The request's likely answer, as an operator accepts it."""
        quotes = next((sendable(part.likely) for part in decision.parts if part.question == request), None)
        if not quotes:
            raise ConflictError("That request has no likely answer that may go into a reply.")
        return self._drafter().answer("answer", quotes, request, topic=topic)

    def checked(self, drafts: Sequence[Parts]) -> list[tuple[Parts, list[str]]]:
        """Each draft without the passages that are now gone or internal, and the titles of their documents."""
        sources = {source for parts in drafts for part in parts for source in part.sources}
        chunks = {source: self._index.chunk(source.chunk_id) for source in sources}
        withdrawn = {source for source, chunk in chunks.items() if chunk is None or chunk.internal}
        return [
            (
                self.withheld(parts, [part for part in parts if withdrawn.intersection(part.sources)]),
                [source.title for part in parts for source in part.sources if source in withdrawn],
            )
            for parts in drafts
        ]

    def withheld(self, parts: Parts, unwanted: Sequence[DraftPart]) -> Parts:
        """Without the unwanted parts, and with a holding line for each request that only they answered."""
        parts = tuple(part for part in parts if part not in unwanted)
        covered = {request for part in parts for request in part.requests}
        for request in (request for part in unwanted for request in part.requests if request not in covered):
            parts = placed(parts, self._drafter().holding(request))
        return parts

    def preview(self, written: WrittenAnswer) -> WrittenAnswer:
        """Without what seems to belong to one ticket."""
        body = without_courtesies(written.reply, self.template())
        if not body:
            raise InvalidInputError("The reply holds no answer yet. Write one, then save it.")
        question = " ".join(written.question.split())
        return written.model_copy(update={"question": mask_private(question), "reply": mask_private(body)})

    def save_as_shown(self, written: WrittenAnswer, caller: Caller) -> FileReport:
        """Changes no word. Saving another answer to the same question replaces the first."""
        if any(mask_secrets(text) != text for text in (written.question, written.reply)):
            raise InvalidInputError("It seems to hold a password, a key or a card number. Take that out, then save it.")
        files = {filename_for(written.question): article(written).encode()}
        saved = self._library.upload(files, caller, source=SAVED_ANSWERS).files[0]
        if saved.status == "failed":
            raise InvalidInputError(f"The answer was not saved. {saved.message}")
        return saved

    def _drafter(self) -> Drafter:
        return Drafter(self.template(), self._address_of)

    def _address_of(self, filename: str) -> str | None:
        try:
            return self._library.document(filename, Audience.CUSTOMERS).url
        except (NotFoundError, ConflictError):
            return None
