"""A small team that uses every feature, through the routes, and so fills a record.

The tests look for these texts in the record of every release, so add to them and change none.
"""

import os
from contextlib import contextmanager
from datetime import UTC, datetime
from unittest.mock import patch

import anyio

from grounded.desk.trial.figures import FEWEST_RATINGS
from tests.support.files import lines, picture_of, scan
from tests.support.mail import PASSWORD, mail
from tests.support.solved_tickets import as_csv
from tests.support.workspaces import Member

NOW = datetime(2026, 3, 10, 12, tzinfo=UTC)
SERVER = "server-1"
ACCOUNT = {"name": "admin", "password": "a frozen passphrase"}
OPERATOR = {"name": "olga", "password": "another frozen passphrase"}

REFUNDS = "---\nurl: https://help.example.com/refunds\n---\n# Refunds\n\nA refund takes 14 days to reach your card.\n"
ESCALATION = "# Escalation\n\nPage the engineer on call for an outage.\n"
COVERED = "How long does a refund take?"
UNCOVERED = "Do you sell gift cards?"

SHOP_COVERED = "How do I reset my password?"
SHOP_QUOTE = "To reset your password, choose Forgot password on the sign-in page."
STRUCK = "Delivery costs $9."
SCANNED = "The warranty lasts two years."
RECEIPT = b"Receipt for one lamp"
WRITTEN = "We do not sell gift cards yet."
BITCOIN = ("Do you accept bitcoin?", "We accept bitcoin on all yearly plans.")
FAX = ("Do you have a fax machine?", "We do not use fax machines in any of our offices.")


@contextmanager
def team_files(folder, postbox, zendesk):
    """Gives the settings that name the administrator's files, and meanwhile sets the variables that those name."""
    variables = {
        "IMAP_URL": f"imaps://{postbox.user}@127.0.0.1:{postbox.dovecot.tls_port}/INBOX",
        "SMTP_URL": f"smtp://127.0.0.1:{postbox.smtp.port}",
        "CA_FILE": str(postbox.dovecot.certificate),
        "ZENDESK_URL": zendesk.url,
        "PASSWORD": PASSWORD,
    }
    with patch.dict(os.environ, variables):
        yield {"channels_file": folder / "channels.toml", "workspaces_file": folder / "workspaces.toml"}


def signed_in(client, account):
    """Holds the cookie itself, since the client would drop one that expired by the real clock."""
    origin = {"Origin": "http://127.0.0.1"}
    reply = client.post("/api/session", json=account, headers=origin).raise_for_status()
    return Member(client, origin | {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]})


def settled(member, path):
    while (page := member.call("GET", path))["pending"]:
        pass
    return page["items"]


def poll(workspace):
    for channel in workspace.polling.configured():
        workspace.polling.poll(channel, SERVER)
    anyio.run(workspace.drafting.catch_up, SERVER)


def use_everything(company, postbox, zendesk):
    """`default` holds what the first release could store, and `shop` what came later."""
    _use_the_workbench(Member(company.client, {}))
    admin = signed_in(company.client, ACCOUNT).inside("shop")
    admin.call("POST", "accounts", OPERATOR | {"role": "operator", "workspaces": ["shop"]})
    admin.call("POST", "tokens", {"label": "Order system", "workspace": "shop"})
    _add_documents(admin)
    _import_history(admin)
    _run_a_trial(admin, company.workspace("shop"))
    _answer_tickets(signed_in(company.client, OPERATOR).inside("shop"), company.workspace("shop"), postbox, zendesk)
    # The reply that the operator wrote becomes a suggestion.
    settled(admin, "suggestions")


def _use_the_workbench(admin):
    def post(path, body):
        return admin.call("POST", path, body)

    admin.upload({"refunds.md": REFUNDS, "empty.txt": b""})
    admin.call("POST", "upload", files={"file": ("escalation.md", ESCALATION)}, params={"internal": True})
    conversation = post("conversations", {})["id"]
    answered, refused = (admin.ask(question, conversation_id=conversation) for question in (COVERED, UNCOVERED))
    admin.call("PUT", f"turns/{answered['turn_id']}/reply", {"text": answered["draft"], "edited": False})
    admin.call("PUT", "template", admin.call("GET", "template") | {"greeting": "Good day,"})
    post("confirmations", {"question": "When is the money back?", "chunk_id": answered["citations"][0]["chunk_id"]})
    post("marks", {"turn_id": answered["turn_id"], "question": COVERED, "note": "Too short."})
    post("handoffs", {"turn_id": refused["turn_id"]})
    post("saved-answers", {"question": "Do you ship abroad?", "reply": "We ship to Norway only."})
    settled(admin, "gaps")
    arguments = {"platform": "javascript", "version": "99.0"}
    proposal = post(
        "tools/propose", {"tool_name": "check_supported_sdk_version", "arguments": arguments, "reason": "Asked."}
    )
    post("tools/execute", {"proposal_id": proposal["id"], "approved": True})
    post("accounts", ACCOUNT | {"role": "admin"})


def _add_documents(admin):
    admin.upload(
        {
            "passwords.md": f"# Passwords\n\n{SHOP_QUOTE}\n",
            "delivery.md": f"# Delivery\n\n~~{STRUCK}~~\n\nDelivery is free.\n",
            "warranty.pdf": scan(picture_of(lines(SCANNED, size=14), height=120).convert("1", dither=0)),
        }
    )


def _import_history(admin):
    solved = as_csv([("", *BITCOIN, "Dana"), ("", *BITCOIN, "Ole"), ("", *FAX, "Mei")])
    admin.call("POST", "suggestions/import", files={"file": ("solved.csv", solved)})
    _, fax = settled(admin, "suggestions")
    admin.call("POST", f"suggestions/{fax['id']}/dismiss")


def _run_a_trial(admin, workspace):
    rows = [("", UNCOVERED, WRITTEN, ""), *[("", SHOP_COVERED, "Choose Forgot password.", "")] * (FEWEST_RATINGS - 1)]
    trial = admin.call("POST", "trials", files={"file": ("past.csv", as_csv(rows))})["trial"]["id"]
    while workspace.trial_runner.run_next():
        pass
    for ticket in admin.items(f"trials/{trial}/tickets"):
        rating = "send" if ticket["message"] == SHOP_COVERED else "rightly_handed_off"
        admin.call("PUT", f"trials/{trial}/tickets/{ticket['position']}/rating", {"rating": rating})
    admin.call("PUT", "threshold", {"trial_id": trial})


def _answer_tickets(operator, workspace, postbox, zendesk):
    """Leaves one reply sent, one approved while the mail server is down, and one ticket open."""
    with_receipt = mail(SHOP_COVERED, "Password")
    with_receipt.add_attachment(RECEIPT, "application", "octet-stream", filename="receipt.dat")
    postbox.put(with_receipt, mail(UNCOVERED, "Gift cards"))
    zendesk.open("Forgotten password", SHOP_COVERED)
    poll(workspace)
    tickets = {ticket["subject"]: ticket for ticket in operator.items("inbox")}

    def send(ticket):
        operator.call("POST", f"inbox/{ticket['id']}/send", {"version": ticket["version"]})

    send(tickets["Password"])
    edit = {"text": WRITTEN, "version": tickets["Gift cards"]["version"]}
    with postbox.smtp.stopped():
        send(operator.call("PUT", f"inbox/{tickets['Gift cards']['id']}/draft", edit))
    operator.call("PATCH", f"inbox/{tickets['Forgotten password']['id']}", {"assignee": OPERATOR["name"]})
