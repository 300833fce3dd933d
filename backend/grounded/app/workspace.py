"""What a process holds once, and what it holds for each record. `grounded.app.wiring` builds both."""

from dataclasses import dataclass, fields

from grounded.accounts.accounts import Accounts
from grounded.approvals.approvals import Approvals
from grounded.audit.erasure import Erasure
from grounded.audit.trail import AuditTrail
from grounded.desk.agents.agents import Agents
from grounded.desk.ask import Ask
from grounded.desk.conversations.conversations import Conversations
from grounded.desk.drafts.drafts import Drafts
from grounded.desk.feedback.confirmations import Confirmations
from grounded.desk.feedback.marks import Marks
from grounded.desk.gaps.exports import Exports
from grounded.desk.gaps.gaps import Gaps
from grounded.desk.handoffs.handoffs import Handoffs
from grounded.desk.team import Team
from grounded.inbox.duties.drafting import Drafting
from grounded.inbox.duties.notices import Notices
from grounded.inbox.duties.polling import Polling
from grounded.inbox.inbox import Inbox
from grounded.inbox.outbox.outbox import Outbox
from grounded.knowledge.index.index import Index
from grounded.knowledge.library.library import Library
from grounded.knowledge.search.search import Search
from grounded.knowledge.sources.finder import SourceFinder
from grounded.messages.tickets import Tickets
from grounded.platform.checkup import Checkup
from grounded.platform.meter import Meter
from grounded.platform.models.roles import LocalModels
from grounded.platform.queue import QuestionQueue
from grounded.replies.claims.checker import ClaimChecker
from grounded.replies.replies import Replies
from grounded.replies.wording.writer import Writer
from grounded.verdict.decide import Decider
from grounded.verdict.judge import Judge


@dataclass(frozen=True)
class Server:
    """What workspaces share. It holds none of them, so no workspace can reach another through it."""

    models: LocalModels
    accounts: Accounts
    queue: QuestionQueue
    meter: Meter


@dataclass(frozen=True)
class Workspace:
    """One record, its indexes, and the use cases on them."""

    server: Server
    library: Library
    finder: SourceFinder
    index: Index
    search: Search

    ask: Ask
    agents: Agents
    judge: Judge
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

    inbox: Inbox
    outbox: Outbox
    polling: Polling
    drafting: Drafting
    notices: Notices

    audit: AuditTrail
    erasure: Erasure

    checkup: Checkup

    def parts(self) -> dict[object, object]:
        """Every field here and on the server by its type, which is how a route asks for one."""
        return {field.type: getattr(owner, field.name) for owner in (self.server, self) for field in fields(owner)}
