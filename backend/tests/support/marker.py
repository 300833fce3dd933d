"""A workspace in which every feature has been used, with a marker in all that it stores."""

from datetime import UTC, datetime

import anyio
from sqlalchemy import select

from grounded.app.tables import WORKSPACE_TABLES
from grounded.desk.trial.types import AppliedThreshold
from tests.support.solved_tickets import as_csv

MARKER = "Zebracorn"
QUESTION = "How long does a refund take?"
# In what a customer wrote, and in nothing of the team's own.
CUSTOMER_MARKER = f"{MARKER}ish"
CUSTOMER_QUESTION = f"Do you sell {CUSTOMER_MARKER} vouchers?"
TOOLS = f"""
[look_up]
description = "Looks an order up at {MARKER}."
method = "GET"
url = "https://shop.invalid/{MARKER}"
rehearsal = true
"""
CHANNELS = """
[{marker}]
kind = "mailbox"
workspace = "{workspace}"
address = "help@{marker}.invalid"
smtp_url = "smtp://mail.invalid"
"""


def declare(folder, workspace):
    files = {
        "tools": TOOLS,
        "channels": CHANNELS.format(marker=MARKER, workspace=workspace),
        "workspaces": f'[{workspace}]\ntools_file = "tools.toml"',
    }
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text)
    return {"channels_file": folder / "channels.toml", "workspaces_file": folder / "workspaces.toml"}


def use_everything(insider, workspace):
    insider.upload({f"{MARKER}.md": f"# {MARKER} refunds\n\nA refund takes 5 days at {MARKER}."})
    conversation = {"conversation_id": insider.call("POST", "conversations", {})["id"]}
    answered = insider.ask(QUESTION, **conversation)
    refused = insider.ask(CUSTOMER_QUESTION, **conversation)
    chunk = answered["citations"][0]["chunk_id"]
    insider.call("PUT", "template", insider.call("GET", "template") | {"greeting": f"Hello from {MARKER},"})
    insider.call("POST", "confirmations", {"question": f"When does {MARKER} pay me back?", "chunk_id": chunk})
    insider.call("POST", "marks", {"turn_id": answered["turn_id"], "question": QUESTION, "note": MARKER})
    insider.call("POST", "handoffs", {"turn_id": refused["turn_id"]})
    insider.call("POST", "saved-answers", {"question": "Do you ship abroad?", "reply": f"{MARKER} ships to Norway."})
    insider.call("POST", "tools/propose", {"tool_name": "look_up", "arguments": {}, "reason": MARKER})
    insider.call("POST", "tokens", {"label": MARKER})
    ticket = {"external_id": "1", "sender": "a@b.example", "subject": CUSTOMER_MARKER, "body": QUESTION}
    insider.call("POST", "inbox", ticket)
    anyio.run(workspace.drafting.catch_up, "test")
    insider.call("GET", "gaps")
    use_history(insider, workspace)


def use_history(insider, workspace):
    """Returns the id of its trial."""
    solved = ("", CUSTOMER_QUESTION, "We sell gift vouchers in all of our shops.", "")
    export = {"file": (f"{MARKER}.csv", as_csv([solved]))}
    insider.call("POST", "suggestions/import", files=export)
    while insider.call("GET", "suggestions")["pending"]:
        pass
    trial_id = insider.call("POST", "trials", files=export)["trial"]["id"]
    workspace.trial_runner.run_next()
    # The route would want twenty ratings first.
    applied = {"trial_id": trial_id, "applied_by": "insider", "applied_at": datetime.now(UTC)}
    workspace.trials.store.put_threshold(AppliedThreshold(strictness="strict", value=1, weights_id=MARKER, **applied))
    return trial_id


def contents(company, workspace):
    directory = company.server.directory
    with directory.records.database(directory.get(workspace).record) as database, database.read() as connection:
        rows = {table: connection.execute(select(table).order_by(*table.primary_key)) for table in WORKSPACE_TABLES}
        return {table.name: [row._asdict() for row in found] for table, found in rows.items()}
