"""What a process holds once, and what it holds for each record. `grounded.app.wiring` builds both."""

from collections.abc import Callable
from dataclasses import dataclass, fields

from grounded.accounts.accounts import Accounts
from grounded.accounts.members import Members
from grounded.accounts.sessions.sessions import Sessions
from grounded.app.workspaces.declared import WorkspaceFiles
from grounded.app.workspaces.directory import Directory
from grounded.app.workspaces.types import WorkspaceEntry
from grounded.approvals.approvals import Approvals
from grounded.audit.erasure import Erasure
from grounded.audit.server_trail import ServerTrail
from grounded.audit.trail import AuditTrail
from grounded.core.values import Clock
from grounded.desk.agents.agents import Agents
from grounded.desk.ask import Ask
from grounded.desk.conversations.conversations import Conversations
from grounded.desk.drafts.drafts import Drafts
from grounded.desk.feedback.confirmations import Confirmations
from grounded.desk.feedback.marks import Marks
from grounded.desk.gaps.exports import Exports
from grounded.desk.gaps.gaps import Gaps
from grounded.desk.handoffs.handoffs import Handoffs
from grounded.desk.history.reader import ExportReader
from grounded.desk.suggestions.suggestions import Suggestions
from grounded.desk.team import Team
from grounded.desk.trial.runner import TrialRunner
from grounded.desk.trial.trials import Trials
from grounded.inbox.duties.drafting import Drafting
from grounded.inbox.duties.notices import Notices
from grounded.inbox.duties.polling import Polling
from grounded.inbox.history import ChannelHistory
from grounded.inbox.inbox import Inbox
from grounded.inbox.outbox.outbox import Outbox
from grounded.knowledge.formats.parser import FileParser
from grounded.knowledge.index.index import Index
from grounded.knowledge.library.library import Library
from grounded.knowledge.search.search import Search
from grounded.knowledge.sources.finder import SourceFinder
from grounded.messages.tickets import Tickets
from grounded.platform.checkup import Checkup
from grounded.platform.database.connections import Database
from grounded.platform.meter import Meter
from grounded.platform.models.roles import LocalModels
from grounded.platform.ollama.chat import OllamaChat
from grounded.platform.queue import ModelTurns, QuestionQueue
from grounded.replies.claims.checker import ClaimChecker
from grounded.replies.replies import Replies
from grounded.replies.wording.writer import Writer
from grounded.verdict.decide import Decider


@dataclass(frozen=True)
class Server:
    """What workspaces share. No use case is given the Server itself, so none can reach another workspace."""

    models: LocalModels
    chat: OllamaChat
    turns: ModelTurns
    parser: FileParser
    clock: Clock

    accounts: Accounts
    sessions: Sessions
    trail: ServerTrail
    directory: Directory
    declared: Callable[[], WorkspaceFiles]
    """Read when the first workspace opens, so that a command can add one that the files already name."""

    def parts(self) -> dict[object, object]:
        return {type(part): part for part in (self.accounts, self.sessions, self.trail, self.directory)}


@dataclass(frozen=True)
class Workspace:
    """One record, its indexes, and the use cases on them."""

    server: Server
    entry: WorkspaceEntry
    database: Database
    members: Members
    queue: QuestionQueue
    meter: Meter

    library: Library
    finder: SourceFinder
    index: Index
    search: Search

    ask: Ask
    agents: Agents
    decider: Decider
    writer: Writer
    claims: ClaimChecker
    approvals: Approvals

    tickets: Tickets
    conversations: Conversations
    replies: Replies
    drafts: Drafts
    team: Team
    confirmations: Confirmations
    handoffs: Handoffs
    marks: Marks
    gaps: Gaps
    exports: Exports

    export_reader: ExportReader
    channel_history: ChannelHistory
    suggestions: Suggestions
    trials: Trials
    trial_runner: TrialRunner

    inbox: Inbox
    outbox: Outbox
    polling: Polling
    drafting: Drafting
    notices: Notices

    audit: AuditTrail
    erasure: Erasure

    checkup: Checkup

    def parts(self) -> dict[object, object]:
        """Every field by its type, which is how a route asks for one."""
        return {field.type: getattr(self, field.name) for field in fields(self) if field.type is not Server}
