"""One round on a channel: what has come is stored, then what waits is sent."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from grounded.core.errors import GroundedError, NotFoundError, UnavailableError
from grounded.core.health import Dependency
from grounded.inbox.channels.unconnected import UNCONNECTED
from grounded.inbox.duties.store import DutyStore
from grounded.inbox.inbox import Inbox
from grounded.inbox.outbox.outbox import Outbox
from grounded.inbox.types import INBOX, Channel, ChannelState, NoteTaker
from grounded.platform.zendesk import UnansweredError


@dataclass(frozen=True)
class Polling:
    store: DutyStore
    channels: Mapping[str, Channel]
    inbox: Inbox
    outbox: Outbox
    closing: threading.Event = field(default_factory=threading.Event)

    def poll(self, name: str, server: str) -> None:
        """Reading comes first, so that a reply which a newer message has overtaken is not sent."""
        channel = self.channels[name]
        pause = timedelta(seconds=channel.poll_seconds)
        if not self.store.hold(name, server, pause):
            return
        try:
            for batch in channel.fetch(self.store.cursor(name)):
                self.inbox.arrivals.take(name, batch.messages, INBOX)
                self.store.keep_cursor(name, batch.cursor)
                if self.closing.is_set() or not self.store.hold(name, server, pause):
                    return
            self.outbox.catch_up(name)
            if isinstance(channel, NoteTaker) and channel.takes_notes:
                for ticket_id in self.inbox.store.notes_due(name):
                    self._add_note(channel, ticket_id)
        except GroundedError as error:
            self.store.note_poll(name, str(error))
        else:
            self.store.note_poll(name, None)

    def configured(self) -> list[str]:
        return [name for name in self.channels if name not in UNCONNECTED]

    def states(self) -> list[ChannelState]:
        polls = self.store.polls()
        found = ((name, *polls.get(name, (None, None))) for name in self.configured())
        return [
            ChannelState(name=name, kind=self.channels[name].kind, polled_at=polled_at, problem=problem)
            for name, polled_at, problem in found
        ]

    def test(self, name: str) -> Dependency:
        if name not in self.channels:
            raise NotFoundError("There is no such channel.")
        try:
            return Dependency(status="ok", detail=self.channels[name].check())
        except GroundedError as error:
            return Dependency(status="down", detail=str(error))

    def _add_note(self, channel: NoteTaker, ticket_id: str) -> None:
        """At most once: it is due again only if it is certain that it was not added."""
        ticket, draft = self.inbox.ticket(ticket_id, INBOX), self.inbox.drafts.open(ticket_id, INBOX)
        sources = dict.fromkeys(
            f"- {each.title} {each.url or ''}".strip() for part in draft.parts for each in part.sources
        )
        basis = "\n".join(["Sources:", *sources]) if sources else "The documents do not answer this."
        doubt = " It holds an answer that is only likely." if any(part.kind == "likely" for part in draft.parts) else ""
        text = f"A draft from Grounded Support, which nobody has checked yet.{doubt}\n\n{draft.text}\n\n{basis}"
        with self.inbox.auditor.transaction():
            if not self.inbox.store.set_note_due(ticket_id, due=False) or not draft.text:
                return
            self.inbox.auditor.record(
                "private_note", INBOX, {"channel": ticket.channel, "text": text}, conversation_id=ticket_id
            )
        try:
            channel.add_note(ticket.external_id, text)
        except UnavailableError as error:
            self.inbox.store.set_note_due(ticket_id, due=not isinstance(error, UnansweredError))
            raise
