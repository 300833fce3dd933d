"""The two channels that exist without any setting, and that send nothing anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass

from grounded.inbox.types import ApprovedReply, Channel, Delivery, Fetched

API = "api"
SAMPLES = "samples"


@dataclass(frozen=True)
class Unconnected:
    kind: str
    delivery: Delivery
    poll_seconds: float = 60

    def check(self) -> str:
        return "It connects to nothing."

    def fetch(self, cursor: str | None) -> Iterator[Fetched]:
        return iter(())

    def message_id(self, key: str) -> str:
        return key

    def deliver(self, reply: ApprovedReply) -> Delivery:
        return self.delivery

    def find(self, reply: ApprovedReply) -> str:
        return reply.key


UNCONNECTED: dict[str, Channel] = {
    API: Unconnected(API, Delivery("executed", "It is kept on the ticket, for the system that posted it to collect.")),
    SAMPLES: Unconnected(SAMPLES, Delivery("rehearsed", "This is a sample ticket, so nothing was sent.")),
}
