"""A server with several workspaces, and its people."""

from contextlib import contextmanager

from fastapi.testclient import TestClient

from grounded.app.serve import application
from grounded.app.wiring import open_workspace
from grounded.app.workspaces.opened import OpenWorkspaces
from grounded.core.callers import COMMAND_LINE, Role
from tests.support.settings import settings_in


class Member:
    """Calls the API with one token."""

    def __init__(self, client, headers):
        self.client, self.headers = client, headers

    def inside(self, workspace):
        return Member(self.client, self.headers | {"X-Workspace": workspace})

    def holding(self, token):
        return Member(self.client, {"Authorization": f"Bearer {token['secret']}"})

    def request(self, method, path, body=None, **options):
        path = path if path.startswith("/") else f"/api/{path}"
        return self.client.request(method, path, json=body, headers=self.headers, **options)

    def status_of(self, method, path, body=None):
        return self.request(method, path, body).status_code

    def call(self, method, path, body=None, **options):
        reply = self.request(method, path, body, **options)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def items(self, path, field=None):
        items = self.call("GET", path)["items"]
        return [item[field] for item in items] if field else items

    def upload(self, files):
        return self.call("POST", "upload", files=[("file", file) for file in files.items()])

    def ask(self, question, **fields):
        return self.call("POST", "ask", {"question": question, "quote_only": True, **fields})


class Company:
    def __init__(self, default, client):
        self.server, self.client = default.server, client
        self.workspace = client.app.state.server_parts[OpenWorkspaces].get

    def hire(self, name, role, *workspaces):
        self.server.accounts.add(name, Role(role), None, COMMAND_LINE, workspaces)
        token = self.server.accounts.issue_token(name, "", COMMAND_LINE)
        return Member(self.client, {}).holding(dict(token))


@contextmanager
def open_company(settings, *workspaces, upkeep_as=None, **options):
    with open_workspace(settings, **options) as default:
        for workspace in workspaces:
            default.server.directory.add(workspace, workspace.title(), COMMAND_LINE)
        with TestClient(application(default, settings, upkeep_as=upkeep_as), base_url="http://127.0.0.1") as client:
            yield Company(default, client)


def settings_on(store, request, folder, **changes):
    """Without models, unless they are asked for."""
    url = request.getfixturevalue("postgres").new_database() if store == "postgresql" else None
    return settings_in(folder, **{"embedding_model": "none", "database_url": url, **changes})
