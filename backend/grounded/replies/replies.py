"""The reply to a customer, from the first draft to an answer saved for next time."""

from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.errors import ConflictError, InvalidInputError, UnavailableError
from grounded.core.redaction.masks import mask_private
from grounded.knowledge import SAVED_ANSWERS, FileReport, Index, Library, current_passage
from grounded.replies.draft import draft, passage_text
from grounded.replies.saved import article, filename_for, without_courtesies
from grounded.replies.store import TemplateStore
from grounded.replies.types import Template, WrittenAnswer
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
        self._templates.put(template)
        self._auditor.record("template_changed", caller, {"template": template})

    def draft(self, decision: Decision, worded: str | None = None) -> str:
        """Never fails: with the database down, the customer can still be told that someone will look into it."""
        try:
            template = self.template()
        except UnavailableError:
            template = Template()
        return draft(decision, template, worded)

    def passage(self, chunk_id: str) -> str:
        chunk = current_passage(self._index, chunk_id)
        if chunk.internal:
            raise ConflictError(f"{chunk.filename} is internal, so its text cannot go into a reply.")
        return passage_text(chunk.cite(), self.template())

    def preview(self, written: WrittenAnswer) -> WrittenAnswer:
        """What `save` would store."""
        body = without_courtesies(written.reply, self.template())
        if not body:
            raise InvalidInputError("The reply holds no answer yet. Write one, then save it.")
        question = " ".join(written.question.split())
        return written.model_copy(update={"question": mask_private(question), "reply": mask_private(body)})

    def save(self, written: WrittenAnswer, caller: Caller) -> FileReport:
        """Saving another answer to the same question replaces the first."""
        masked = self.preview(written)
        files = {filename_for(masked.question): article(masked).encode()}
        return self._library.upload(files, caller, source=SAVED_ANSWERS).files[0]
