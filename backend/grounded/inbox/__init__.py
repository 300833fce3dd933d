"""Tickets come in through channels, and approved replies go out."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.inbox.inbox import Inbox
    from grounded.inbox.tables import messages, tickets
    from grounded.inbox.types import TicketFilter
else:
    __getattr__ = on_first_use(__name__)
