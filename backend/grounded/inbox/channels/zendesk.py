"""Zendesk as a channel: tickets arrive by the incremental cursor, and a reply is a public comment."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, time
from html import escape, unescape
from typing import Literal

from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError, UnavailableError
from grounded.core.values import Clock
from grounded.inbox.channels.specs import ZendeskSpec
from grounded.inbox.types import ApprovedReply, Delivery, Fetched, Incoming, same_words
from grounded.platform.zendesk import PAGE_SIZE, PATIENCE_SECONDS, Json, UnansweredError, Zendesk

EXPORT = "incremental/tickets/cursor"
# Zendesk refuses a start within the last minute.
WITHHELD_SECONDS = 61
# An operator waits while a reply is delivered. Past this the reply waits instead.
OPERATOR_PATIENCE_SECONDS = 3
WRITE_ATTEMPTS = 3
OVERTAKEN = Delivery("stale", "The ticket got a new comment in Zendesk, so the reply was not sent.")


class ZendeskChannel:
    kind = "zendesk"

    def __init__(self, spec: ZendeskSpec, clock: Clock) -> None:
        self.api = Zendesk(spec.url, spec.client_id, spec.client_secret.get_secret_value())
        self.poll_seconds = spec.poll_seconds
        self.takes_notes = spec.private_notes
        self._since = spec.since
        self._clock = clock

    def check(self) -> str:
        user = self.api.get("users/me", patience=OPERATOR_PATIENCE_SECONDS)["user"]
        if user["role"] != "admin":
            raise UnavailableError(f"Only an admin may export tickets, and the client acts as {user['name']}.")
        return f"Signed in as {user['name']}. Private notes are {'on' if self.takes_notes else 'off'}."

    def fetch(self, cursor: str | None) -> Iterator[Fetched]:
        place = json.loads(cursor) if cursor else {"start_time": self._start()}
        if not cursor:
            yield Fetched((), json.dumps(place))
        while True:
            page = self.api.get(EXPORT, {**place, "per_page": PAGE_SIZE})
            for ticket in page["tickets"]:
                yield Fetched(tuple(self._events(ticket)), json.dumps(place))
            if page["after_cursor"]:
                place = {"cursor": page["after_cursor"]}
                yield Fetched((), json.dumps(place))
            if page["end_of_stream"]:
                return

    def message_id(self, key: str) -> None:
        return None

    def deliver(self, reply: ApprovedReply) -> Delivery:
        """Any change makes Zendesk refuse a guarded write, a trigger's too. Only a new comment is reason to give up."""
        try:
            for _ in range(WRITE_ATTEMPTS):
                stamp = self.api.get(f"tickets/{reply.ticket}", patience=OPERATOR_PATIENCE_SECONDS)["ticket"][
                    "updated_at"
                ]
                if self._unseen(reply):
                    return OVERTAKEN
                with suppress(ConflictError):
                    return self._comment(reply, stamp)
        except (NotFoundError, InvalidInputError) as error:
            return Delivery("failed", f"The ticket may be closed or deleted. {error}")
        raise UnavailableError("The ticket keeps changing in Zendesk.")

    def find(self, reply: ApprovedReply) -> str | None:
        with suppress(NotFoundError):
            return next((_id(each) for each in self._unseen(reply) if same_words(_text(each), reply.text)), None)
        return None

    def add_note(self, ticket: str, text: str) -> None:
        """`public` is stated, since Zendesk otherwise takes it from the comment before."""
        with suppress(NotFoundError, InvalidInputError):
            self.api.put(f"tickets/{ticket}", {"ticket": {"comment": {"html_body": _html(text), "public": False}}})

    def _start(self) -> int:
        if self._since:
            return int(datetime.combine(self._since, time(), UTC).timestamp())
        return int(self._clock().timestamp()) - WITHHELD_SECONDS

    def _comment(self, reply: ApprovedReply, stamp: str) -> Delivery:
        change = {
            "comment": {"html_body": _html(reply.text), "public": True},
            "safe_update": True,
            "updated_stamp": stamp,
        }
        try:
            done = self.api.put(f"tickets/{reply.ticket}", {"ticket": change}, OPERATOR_PATIENCE_SECONDS)
        except UnansweredError as error:
            return Delivery("unknown", f"The reply may have been added. {error}")
        added = (_id(event) for event in done.get("audit", {}).get("events", ()) if event["type"] == "Comment")
        return Delivery("executed", f"Added to ticket {reply.ticket} in Zendesk.", next(added, None))

    def _unseen(self, reply: ApprovedReply) -> list[Json]:
        comments, _ = self._comments(reply.ticket, OPERATOR_PATIENCE_SECONDS)
        seen = [place for place, comment in enumerate(comments) if _id(comment) in reply.thread]
        return comments[max(seen, default=-1) + 1 :]

    def _comments(self, ticket_id: object, patience: float = PATIENCE_SECONDS) -> tuple[list[Json], dict[int, Json]]:
        """The public ones, oldest first, and their authors."""
        pages = list(self.api.pages(f"tickets/{ticket_id}/comments", {"include": "users"}, patience))
        comments = [comment for page in pages for comment in page["comments"] if comment["public"]]
        return comments, {user["id"]: user for page in pages for user in page.get("users", ())}

    def _events(self, ticket: Json) -> Iterator[Incoming]:
        ticket_id = str(ticket["id"])
        if ticket["status"] in ("solved", "closed", "deleted"):
            yield _state(ticket, "closed")
            return
        try:
            comments, users = self._comments(ticket_id)
        except NotFoundError:
            return
        requester = users.get(ticket["requester_id"], {})
        for comment in comments:
            author = users.get(comment["author_id"], {})
            is_agent = author.get("role") in ("agent", "admin") and author is not requester
            unread = ", ".join(file["file_name"] for file in comment.get("attachments", ()))
            yield Incoming(
                id=_id(comment),
                ticket_id=ticket_id,
                kind="agent" if is_agent else "customer",
                sender=requester.get("email") or f"Zendesk user {ticket['requester_id']}",
                sender_name=requester.get("name", ""),
                subject=ticket["subject"] or "",
                body=_text(comment) + (f"\n\nAttached in Zendesk: {unread}" if unread else ""),
                sent_at=datetime.fromisoformat(comment["created_at"]),
            )
        if ticket["status"] == "open":
            yield _state(ticket, "open")


def _state(ticket: Json, kind: Literal["closed", "open"]) -> Incoming:
    ticket_id, when = str(ticket["id"]), ticket["updated_at"]
    return Incoming(f"{kind}:{ticket_id}:{when}", "", datetime.fromisoformat(when), kind, ticket_id=ticket_id)


def _id(comment: Json) -> str:
    return f"comment:{comment['id']}"


def _text(comment: Json) -> str:
    return unescape(comment["plain_body"])


def _html(text: str) -> str:
    """Zendesk fills in {{placeholders}} in a comment, so a word joiner keeps a customer's braces as they are."""
    return escape(text).replace("{", "{\u2060").replace("\n", "<br>")
