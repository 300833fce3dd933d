"""A connected channel's past, read as an export."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from html import unescape

from grounded.core.errors import NotFoundError
from grounded.core.values import Clock
from grounded.desk import ColumnChoice, Export, ExportReader, Record, record_of
from grounded.inbox.channels.mailbox import Mailbox
from grounded.inbox.channels.zendesk import EXPORT, ZendeskChannel
from grounded.inbox.types import Channel
from grounded.platform.zendesk import PAGE_SIZE, Json, Zendesk


@dataclass(frozen=True)
class ChannelHistory:
    channels: Mapping[str, Channel]
    reader: ExportReader
    clock: Clock

    def export(self, name: str, days: int) -> Export:
        """It changes nothing in the service, and puts nothing in the inbox."""
        since = self.clock() - timedelta(days)
        match self.channels.get(name):
            case ZendeskChannel() as zendesk:
                return self.reader.of_records(name, _in_zendesk(zendesk.api, since))
            case Mailbox() as mailbox:
                return self.reader.of_mail(name, mailbox.past_mail(since), mailbox.address)
        raise NotFoundError(f"No mailbox or help desk is connected as {name!r}.")


def _in_zendesk(api: Zendesk, since: datetime) -> Iterator[Record]:
    for page in api.pages("macros/active"):
        yield from (record_of(macro, f"Macro {macro['id']}", ColumnChoice()) for macro in page["macros"])
    page = {"end_of_stream": False, "after_cursor": None}
    while not page["end_of_stream"]:
        place = {"cursor": page["after_cursor"]} if page["after_cursor"] else {"start_time": int(since.timestamp())}
        page = api.get(EXPORT, {**place, "per_page": PAGE_SIZE})
        for ticket in page["tickets"]:
            if ticket["status"] in ("solved", "closed"):
                whole = {**ticket, "comments": list(_comments(api, ticket["id"]))}
                yield record_of(whole, f"Ticket {ticket['id']}", ColumnChoice())


def _comments(api: Zendesk, ticket_id: int) -> Iterator[Json]:
    for page in api.pages(f"tickets/{ticket_id}/comments", {"include": "users"}):
        users = {user["id"]: user for user in page.get("users", ())}
        for comment in page["comments"]:
            yield {**comment, "plain_body": unescape(comment["plain_body"]), "author": users.get(comment["author_id"])}
