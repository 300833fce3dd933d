"""An operator at the HTTP API, with the team's documents loaded."""

from contextlib import contextmanager

from fastapi.testclient import TestClient

from grounded.app.serve import application
from grounded.app.wiring import open_workspace
from grounded.core.callers import COMMAND_LINE, Role
from grounded.verdict.types import Question
from tests.support.accounts import PASSWORD
from tests.support.documents import add

ARTICLES = {
    "refunds.md": "---\nurl: https://help.example/refunds\n---\n# Refunds\n\nA refund takes 5 business days.",
    "passwords.md": "# Passwords\n\nTo reset your password, choose Forgot password on the sign-in page.",
    "seats.md": "# Seats\n\nAn owner can revoke a seat under Members.",
}
COVERED = "How do I reset my password?"
UNCOVERED = "Do you accept bitcoin?"
IN_OTHER_WORDS = "How do I kick out a contractor who left?"


class Desk:
    def __init__(self, workspace, client):
        self.workspace = workspace
        self.client = client

    def call(self, method, path, body=None, **parameters):
        reply = self.client.request(method, f"/api/{path}", json=body, params=parameters)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def status_of(self, method, path, body=None):
        return self.client.request(method, f"/api/{path}", json=body).status_code

    def become(self, name, role):
        accounts = self.workspace.server.accounts
        if name not in [account.name for account in accounts.all()]:
            accounts.add(name, Role(role), PASSWORD, COMMAND_LINE)
        self.client.headers["Authorization"] = f"Bearer {accounts.issue_token(name, 'test', COMMAND_LINE).secret}"

    def items(self, path, **parameters):
        return self.call("GET", path, **parameters)["items"]

    def start(self):
        return self.call("POST", "conversations", {})["id"]

    def ask(self, question, conversation_id=None, **fields):
        body = {"question": question, "conversation_id": conversation_id, "quote_only": True, **fields}
        return self.call("POST", "ask", body)

    def find(self, query):
        return self.call("POST", "search", {"query": query})["results"][0]["chunk_id"]

    def confirm(self, question, passage_words, **fields):
        return self.call(
            "POST", "confirmations", {"question": question, "chunk_id": self.find(passage_words), **fields}
        )

    def rule(self, rulings):
        """From now on every message has these requests, with these fields: borderline verdicts on demand."""
        decision = self.workspace.decider.decide(Question(text="Anything.", requests=list(rulings)))
        parts = tuple(part.model_copy(update=rulings[part.question]) for part in decision.parts)
        ruled = decision.model_copy(update={"parts": parts})
        object.__setattr__(self.workspace.decider, "decide", lambda *_: ruled)

    def sheet(self, name):
        return self.client.get(f"/api/exports/{name}.csv").content

    def gaps(self, **parameters):
        while (report := self.call("GET", "gaps", **parameters))["pending"]:
            pass
        return report["items"]


@contextmanager
def open_desk(settings, **options):
    with (
        open_workspace(settings, **options) as workspace,
        TestClient(application(workspace, settings), base_url="http://127.0.0.1") as client,
    ):
        add(workspace, ARTICLES)
        yield Desk(workspace, client)
