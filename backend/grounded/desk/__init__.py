"""An operator's work: asking, conversations, hand-offs, feedback, gaps, suggestions and trials."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.desk.ask import Ask
    from grounded.desk.drafts.drafts import Drafts
    from grounded.desk.drafts.store import CHANGED_MEANWHILE, advance_version, discard_draft, stored_drafts
    from grounded.desk.drafts.types import Draft, DraftEdit, Version
    from grounded.desk.handoffs.handoffs import Handoffs
    from grounded.desk.handoffs.types import Handoff
    from grounded.desk.history.reader import LARGEST_EXPORT, ExportReader
    from grounded.desk.history.records import record_of
    from grounded.desk.history.types import ColumnChoice, Export, ExportSummary, Record
    from grounded.desk.suggestions.classifiers import (
        PHRASES,
        SENTENCES,
        SHIPPED_CLASSIFIERS,
        TextClassifier,
        TextModels,
    )
    from grounded.desk.suggestions.suggestions import Suggestions
    from grounded.desk.suggestions.types import FinishedImport, ImportedFile, ImportReport
    from grounded.desk.team import Team
    from grounded.desk.trial.report import page_of
    from grounded.desk.trial.types import TrialTicket
    from grounded.desk.types import Answer, Meta
else:
    __getattr__ = on_first_use(__name__)
