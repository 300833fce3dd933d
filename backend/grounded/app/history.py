"""Puts together the two things that are made of a team's history: suggestions and trials."""

from collections.abc import Callable

from grounded.audit.erasure import Erasure
from grounded.audit.trail import AuditTrail
from grounded.core.values import Clock
from grounded.desk.gaps.likeness import Likeness
from grounded.desk.suggestions.classifiers import TextModels
from grounded.desk.suggestions.coverage import CoverageCheck
from grounded.desk.suggestions.reading import GroupReading
from grounded.desk.suggestions.sorting import Sorting
from grounded.desk.suggestions.store import SuggestionStore
from grounded.desk.suggestions.suggestions import Suggestions
from grounded.desk.trial.rehearsal import Rehearsal
from grounded.desk.trial.runner import TrialRunner
from grounded.desk.trial.store import TrialStore
from grounded.desk.trial.trials import Trials
from grounded.platform.database.connections import Database
from grounded.platform.models.roles import LocalModels
from grounded.replies.replies import Replies
from grounded.verdict.decide import Decider


def suggestions_and_trials(
    database: Database,
    models: LocalModels,
    decider: Decider,
    replies: Replies,
    erasure: Erasure,
    audit: AuditTrail,
    clock: Clock,
    give_way: Callable[[], None],
) -> tuple[Suggestions, Trials, TrialRunner]:
    likeness, text_models = Likeness(models.embedder, decider.meaning), TextModels(models.embedder, models.entailment)
    solved, tried = SuggestionStore(database), TrialStore(database)
    reading = GroupReading(solved, likeness, decider.messages, text_models, CoverageCheck(decider.index, decider))
    return (
        Suggestions(solved, Sorting(solved, likeness), reading, replies, erasure, audit, clock, give_way),
        Trials(tried, decider.strictness, erasure, audit, clock),
        TrialRunner(tried, Rehearsal(decider, replies, text_models), likeness, clock, give_way),
    )
