"""Keeps this version's surface and a small record for later versions' tests: `python -m tests.releases.freeze`."""

import json
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from grounded.app.serve import application
from grounded.app.wiring import open_workspace as open_workbench
from tests.releases import surface
from tests.support.settings import settings_in

REFUNDS = "---\nurl: https://help.example.com/refunds\n---\n# Refunds\n\nA refund takes 14 days to reach your card.\n"
ESCALATION = "# Escalation\n\nPage the engineer on call for an outage.\n"
COVERED = "How long does a refund take?"
UNCOVERED = "Do you sell gift cards?"
ACCOUNT = {"name": "admin", "password": "a frozen passphrase"}


def use_everything(client):
    def call(method, path, body=None, **options):
        return client.request(method, f"/api/{path}", json=body, **options).raise_for_status()

    def post(path, body=None, **options):
        response = call("POST", path, body, **options)
        return response.json() if response.content else None

    post("upload", files=[("file", ("refunds.md", REFUNDS)), ("file", ("empty.txt", b""))])
    post("upload", files=[("file", ("escalation.md", ESCALATION))], params={"internal": True})
    conversation = {"conversation_id": post("conversations", {})["id"], "quote_only": True}
    answered = post("ask", {"question": COVERED, **conversation})
    refused = post("ask", {"question": UNCOVERED, **conversation})
    call("PUT", f"turns/{answered['turn_id']}/reply", {"text": answered["draft"], "edited": False})
    call("PUT", "template", call("GET", "template").json() | {"greeting": "Good day,"})
    post("confirmations", {"question": "When is the money back?", "chunk_id": answered["citations"][0]["chunk_id"]})
    post("marks", {"turn_id": answered["turn_id"], "question": COVERED, "note": "Too short."})
    post("handoffs", {"turn_id": refused["turn_id"]})
    post("saved-answers", {"question": "Do you ship abroad?", "reply": "We ship to Norway only."})
    call("GET", "gaps")
    arguments = {"platform": "javascript", "version": "99.0"}
    proposal = post(
        "tools/propose", {"tool_name": "check_supported_sdk_version", "arguments": arguments, "reason": "Asked."}
    )
    post("tools/execute", {"proposal_id": proposal["id"], "approved": True})
    post("accounts", ACCOUNT | {"role": "admin"})
    post("session", ACCOUNT, headers={"Origin": "http://127.0.0.1"})


def dumped_record():
    with TemporaryDirectory() as folder:
        settings = settings_in(Path(folder))
        with open_workbench(settings) as workbench:
            use_everything(TestClient(application(workbench, settings), base_url="http://127.0.0.1"))
        with closing(sqlite3.connect(settings.data_dir / "grounded.db")) as connection:
            return "\n".join(connection.iterdump())


if __name__ == "__main__":
    files = {
        "openapi.json": json.dumps(surface.openapi(), indent=1, ensure_ascii=False),
        "mcp.json": json.dumps(surface.mcp_offer(), indent=1, ensure_ascii=False),
        "names.txt": "\n".join(surface.names()),
        "record.sql": dumped_record(),
    }
    release = Path(__file__).parent / version("grounded-support")
    release.mkdir()
    for name, text in files.items():
        (release / name).write_text(f"{text}\n", encoding="utf-8")
