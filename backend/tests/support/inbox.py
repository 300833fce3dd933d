"""A desk with a channel, whose polling and drafting a test runs by hand."""

from contextlib import contextmanager

import anyio

from tests.support.desk import Desk, open_desk
from tests.support.settings import settings_in


class InboxDesk(Desk):
    def poll(self, server="one"):
        self.workspace.polling.poll("desk", server)
        return self.draft(server)

    def draft(self, server="one"):
        anyio.run(self.workspace.drafting.catch_up, server)
        return self.items("inbox")

    def post(self, body, external_id="1", **fields):
        ticket = {
            "external_id": external_id,
            "sender": "Dana Whitfield <dana@customer.example>",
            "subject": "",
            "body": body,
        }
        posted = self.call("POST", "inbox", ticket | fields)
        self.draft()
        return self.fresh(posted)

    def fresh(self, ticket):
        return self.call("GET", f"inbox/{ticket['id']}")

    def write(self, ticket, text):
        return self.call("PUT", f"inbox/{ticket['id']}/draft", {"text": text, "version": ticket["version"]})

    def send(self, ticket):
        return self.call("POST", f"inbox/{ticket['id']}/send", {"version": ticket["version"]})

    def status_of_sending(self, ticket):
        return self.status_of("POST", f"inbox/{ticket['id']}/send", {"version": ticket["version"]})

    def problem(self):
        return self.items("channels")[0]["problem"]


def inbox_settings(folder, declaration, **changes):
    (folder / "channels.toml").write_text(declaration)
    return settings_in(
        folder / "data", **{"embedding_model": "none", "channels_file": folder / "channels.toml", **changes}
    )


@contextmanager
def open_inbox(settings, **options):
    with open_desk(settings, **options) as desk:
        yield InboxDesk(desk.workspace, desk.client)
