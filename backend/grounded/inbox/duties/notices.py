"""Tells the team of a hand-off, with a link and none of the customer's text."""

from collections.abc import Mapping
from dataclasses import dataclass

import httpx

from grounded.core.errors import InvalidInputError, UnavailableError
from grounded.desk import Handoff, Handoffs
from grounded.inbox.channels.mailbox import Mailbox
from grounded.inbox.duties.store import DutyStore
from grounded.inbox.types import Channel

DUTY = "(notices)"
TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class Notices:
    duties: DutyStore
    handoffs: Handoffs
    channels: Mapping[str, Channel]
    target: str | None
    """`mailto:ADDRESS`, or the URL of a webhook."""
    pages_url: str
    """Where people reach this workspace's pages."""

    def __post_init__(self) -> None:
        if self.target and not self.target.startswith(("mailto:", "https://", "http://")):
            raise InvalidInputError("GROUNDED_HANDOFF_NOTIFY must be mailto:ADDRESS or the URL of a webhook.")
        if self.target and self.target.startswith("mailto:") and not self._mailboxes():
            raise InvalidInputError("GROUNDED_HANDOFF_NOTIFY needs a mailbox in the channels file to send from.")

    def catch_up(self, server: str) -> None:
        """A notice that cannot be sent is tried again for as long as its hand-off is open."""
        if self.target and (waiting := self.handoffs.unannounced()) and self.duties.hold(DUTY, server):
            for handoff in reversed(waiting):
                self._announce(handoff, self.target)
                self.handoffs.mark_announced(handoff)

    def _announce(self, handoff: Handoff, target: str) -> None:
        link = f"{self.pages_url}/handoffs?id={handoff.id}"
        headline = f"A hand-off waits for {handoff.assignee or 'someone'}"
        text = f"{headline}, from {handoff.handed_off_by}: {link}"
        if target.startswith("mailto:"):
            self._mailboxes()[0].notify(target.removeprefix("mailto:"), headline, text)
            return
        body = {"text": text, "url": link, "handoff_id": handoff.id, "assignee": handoff.assignee}
        try:
            # Unlike a client, a bare transport logs no URL, and a webhook's URL is its secret.
            with httpx.HTTPTransport() as transport:
                timeouts = {"timeout": httpx.Timeout(TIMEOUT_SECONDS).as_dict()}
                reply = transport.handle_request(httpx.Request("POST", target, json=body, extensions=timeouts))
        except httpx.HTTPError as error:
            raise UnavailableError(f"The hand-off webhook could not be called: {type(error).__name__}.") from error
        if not reply.is_success:
            raise UnavailableError(f"The hand-off webhook answered {reply.status_code}.")

    def _mailboxes(self) -> list[Mailbox]:
        return [channel for channel in self.channels.values() if isinstance(channel, Mailbox)]
