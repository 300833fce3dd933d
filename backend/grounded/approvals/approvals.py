"""Tools run only after a person approves them, and at most once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from grounded.approvals.results import kept_result, reply_line
from grounded.approvals.store import ProposalStore
from grounded.approvals.tools.toolbox import SAMPLE_TOOLS, Toolbox, check_arguments
from grounded.approvals.types import (
    SEND_REPLY,
    Arguments,
    Proposal,
    ProposalStatus,
    Situation,
    Tool,
    ToolInfo,
    ToolOutcome,
)
from grounded.audit import AuditTrail
from grounded.core.callers import Caller, Role
from grounded.core.errors import ConflictError, ForbiddenError, InvalidInputError, NotFoundError
from grounded.core.redaction.masks import mask_json, mask_private, mask_secrets
from grounded.core.values import Clock, Page

# How long past its tool's timeout a run may take to be recorded before it is taken to have crashed.
RECORDING_SECONDS = 5


class Approvals:
    def __init__(
        self,
        store: ProposalStore,
        toolbox: Toolbox,
        auditor: AuditTrail,
        clock: Clock,
        *,
        lifetime: timedelta,
        sample_tools_apply: Callable[[], bool],
    ) -> None:
        self._store = store
        self._toolbox = toolbox
        self._auditor = auditor
        self._clock = clock
        self._lifetime = lifetime
        self._sample_tools_apply = sample_tools_apply

    def tools(self) -> tuple[ToolInfo, ...]:
        return self._toolbox.describe()

    def suggest(
        self, situation: Situation, caller: Caller, conversation_id: str | None, made: Sequence[Proposal] = ()
    ) -> tuple[Proposal, ...]:
        """Proposes each tool that the question calls for, unless it is among those `made` for it already."""
        proposals = list(made)
        for tool, suggestion in self._toolbox.suggest(situation):
            if tool in SAMPLE_TOOLS and not self._sample_tools_apply():
                continue
            if any(proposal.tool_name == tool.name for proposal in made):
                continue
            # Arguments that were lifted from a question may not fit the tool. That must not cost the answer.
            with suppress(InvalidInputError):
                proposals.append(
                    self.propose(tool.name, suggestion.arguments, suggestion.reason, caller, conversation_id)
                )
        return tuple(proposals)

    def propose(
        self, tool_name: str, arguments: Arguments, reason: str, caller: Caller, conversation_id: str | None = None
    ) -> Proposal:
        if conversation_id is not None:
            self._store.require_conversation(conversation_id)
        tool = self._toolbox.get(tool_name)
        arguments = _without_secrets(tool, check_arguments(tool, arguments))
        now = self._clock()
        proposal = Proposal(
            id=uuid4().hex,
            tool_name=tool.name,
            arguments=arguments,
            reason=mask_secrets(reason),
            status="pending",
            created_at=now,
            expires_at=now + self._lifetime,
            request=tool.preview(arguments),
            conversation_id=conversation_id,
        )
        with self._auditor.transaction():
            self._store.add(proposal)
            self._audit("tool_proposed", proposal, caller, reason=proposal.reason)
        return proposal

    def get(self, proposal_id: str) -> Proposal:
        proposal = self._store.get(proposal_id, self._clock())
        if proposal is None:
            raise NotFoundError("No proposal has this id.")
        return proposal

    def page(self, *, status: ProposalStatus | None, limit: int, cursor: str | None) -> Page[Proposal]:
        return self._store.page(self._clock(), status=status, limit=limit, cursor=cursor)

    def of_tools(self, conversation_id: str) -> list[Proposal]:
        """A conversation's proposals, oldest first, without its replies."""
        return [
            each for each in self._store.of_conversation(conversation_id, self._clock()) if each.tool_name != SEND_REPLY
        ]

    def count_pending(self) -> int:
        return self._store.count_pending(self._clock())

    def renew(self, proposal_id: str, caller: Caller) -> Proposal:
        """It stays the same proposal, so it still runs at most once, and whoever reopens its question sees that."""
        now = self._clock()
        with self._auditor.transaction():
            if self._store.renew(proposal_id, now, now + self._lifetime):
                self._audit("tool_renewed", self.get(proposal_id), caller)
        return self.get(proposal_id)

    def decide(self, proposal_id: str, caller: Caller, *, approved: bool) -> Proposal:
        if not caller.role.includes(Role.OPERATOR):
            raise ForbiddenError("Only an operator can approve or reject a proposal.")
        proposal = self.get(proposal_id)
        if proposal.status != "pending":
            raise _not_pending(proposal)
        return self._approve(proposal, caller) if approved else self._reject(proposal, caller)

    def _reject(self, proposal: Proposal, caller: Caller) -> Proposal:
        with self._auditor.transaction():
            if not self._store.reject(proposal.id, caller.name, self._clock()):
                raise _not_pending(self.get(proposal.id))
            self._audit("tool_rejected", proposal, caller)
        return proposal.model_copy(update={"status": "rejected", "decided_by": caller.name})

    def _approve(self, proposal: Proposal, caller: Caller) -> Proposal:
        tool = self._toolbox.get(proposal.tool_name)
        if tool.preview(check_arguments(tool, proposal.arguments)) != proposal.request:
            raise ConflictError(f"{tool.name} has changed and would not send the request shown. Propose it again.")

        now = self._clock()
        deadline = now + timedelta(seconds=tool.timeout_seconds + RECORDING_SECONDS)
        # Masked before it is built: inside a URL, nothing says that a number is a phone's.
        request = tool.preview(mask_json(proposal.arguments, mask_private))
        with self._auditor.transaction():
            if not self._store.start(proposal.id, caller.name, now, deadline):
                raise _not_pending(self.get(proposal.id))
            self._audit("tool_approved", proposal, caller, request=request)

        ran = tool.run(proposal.arguments)
        outcome = ToolOutcome(status=ran.status, result=kept_result(ran.result))
        line = tool.reply if outcome.status == "executed" else None
        reply = line and reply_line(line, proposal.arguments, outcome.result)
        with self._auditor.transaction():
            self._store.finish(proposal.id, outcome, reply)
            self._audit("tool_result", proposal, caller, status=outcome.status, result=outcome.result)
        return proposal.model_copy(update={**dict(outcome), "decided_by": caller.name, "reply": reply})

    def _audit(self, event_type: str, proposal: Proposal, caller: Caller, **details: object) -> None:
        details = {
            "proposal_id": proposal.id,
            "tool_name": proposal.tool_name,
            "arguments": proposal.arguments,
            **details,
        }
        self._auditor.record(event_type, caller, details, conversation_id=proposal.conversation_id)


def _without_secrets(tool: Tool, arguments: Arguments) -> Arguments:
    try:
        return check_arguments(tool, mask_json(arguments))
    except InvalidInputError as error:
        raise InvalidInputError(f"An argument looks like a secret or a card number and was masked. {error}") from None


def _not_pending(proposal: Proposal) -> ConflictError:
    if proposal.status == "expired":
        return ConflictError("This proposal has expired. Propose it again if it is still needed.")
    return ConflictError(f"{proposal.decided_by} has already decided this proposal. Its status is {proposal.status}.")
