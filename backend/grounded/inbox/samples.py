"""A few tickets about the fictional product of the sample articles."""

from datetime import datetime, timedelta

from grounded.inbox.types import Incoming

_TICKETS = (
    ("Dana Whitfield", "Locked out", "Hi,\n\nHow do I reset my password?\n\nThanks,\nDana"),
    ("Tomás Herrera", "Refund", "Hello,\n\nHow long does a refund take? Do you have an on-premises edition?\n\nTomás"),
    ("Priya Raman", "Trace headers", "Hi team,\n\nWhat does the sentry-trace header do?\n\nPriya"),
    ("Jonas Berg", "Old project", "Please delete our production project.\n\nRegards,\nJonas"),
    ("Mei Tanaka", "Conference", "Good morning,\n\nWould you sponsor our conference in May?\n\nMei"),
)


def sample_tickets(now: datetime) -> list[Incoming]:
    return [
        Incoming(
            id=f"sample-{number}",
            sender=f"customer{number}@example.com",
            sender_name=name,
            subject=subject,
            body=body,
            sent_at=now - timedelta(minutes=23 * (len(_TICKETS) + 1 - number)),
        )
        for number, (name, subject, body) in enumerate(_TICKETS, start=1)
    ]
