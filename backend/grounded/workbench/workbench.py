"""Every use case, as the interfaces see them. `grounded.wiring` puts them together."""

from dataclasses import dataclass

from grounded.wording.claims import ClaimChecker
from grounded.workbench.accounts import Accounts
from grounded.workbench.agents import Agents
from grounded.workbench.approvals import Approvals
from grounded.workbench.ask import Ask
from grounded.workbench.audit import AuditTrail
from grounded.workbench.confirmations import Confirmations
from grounded.workbench.conversations import Conversations
from grounded.workbench.decide import Decider
from grounded.workbench.erasure import Erasure
from grounded.workbench.exports import Exports
from grounded.workbench.gaps import Gaps
from grounded.workbench.handoffs import Handoffs
from grounded.workbench.health import Checkup
from grounded.workbench.index import Index
from grounded.workbench.judge import Judge
from grounded.workbench.library import Library
from grounded.workbench.marks import Marks
from grounded.workbench.meter import Meter
from grounded.workbench.models import LocalModels
from grounded.workbench.queue import QuestionQueue
from grounded.workbench.replies import Replies
from grounded.workbench.search import Search
from grounded.workbench.tickets import Tickets
from grounded.workbench.writer import Writer


@dataclass(frozen=True)
class Workbench:
    library: Library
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
    confirmations: Confirmations
    handoffs: Handoffs
    marks: Marks
    gaps: Gaps
    exports: Exports

    accounts: Accounts
    audit: AuditTrail
    erasure: Erasure

    models: LocalModels
    checkup: Checkup
    queue: QuestionQueue
    meter: Meter
