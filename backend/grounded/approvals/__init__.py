"""Tools, which run only after a person approves them."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.approvals.approvals import Approvals
    from grounded.approvals.store import add_proposal, proposals, status_at
    from grounded.approvals.tools.escalation import CREATE_ESCALATION_SUMMARY
    from grounded.approvals.types import SEND_REPLY, Proposal, ProposalStatus, Situation
else:
    __getattr__ = on_first_use(__name__)
