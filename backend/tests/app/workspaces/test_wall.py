"""A marker is planted in every table of one workspace, and an admin of another then calls everything there is.

The tables, routes, tools and ids are all discovered, so a new feature is covered without being named here.
"""

import json
from datetime import UTC, datetime

import pytest
from sqlalchemy import JSON, Boolean, Float, Integer, LargeBinary, insert, select

from grounded.app.tables import WORKSPACE_TABLES
from grounded.app.wiring import open_server
from grounded.core.callers import COMMAND_LINE
from grounded.platform.database.schema import UtcTime
from tests.support.marker import MARKER, QUESTION, contents, declare, use_everything
from tests.support.workspaces import open_company, settings_on

OPEN_TO_ALL = {"get_session", "sign_in", "sign_out", "health"}
MCP_HEADERS = {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": "2025-11-25"}
# What a field's schema does not tell of the values that it takes.
FITTING = {"name": "intruder", "sender": "a@b.example"}
FILES = [
    ("other.eml", f"From: a@b.example\nSubject: Refund\n\n{QUESTION}"),
    ("other.csv", f"Description,Reply\n{QUESTION},A refund takes a week."),
]


def fill_unused_tables(database):
    """What use leaves empty gets a row with the marker in each column that can hold it."""
    plain = {Integer: 1, Float: 1.0, Boolean: False, UtcTime: datetime.now(UTC), LargeBinary: MARKER.encode()}
    plain[JSON] = {MARKER: MARKER}
    with database.write() as connection:

        def value(column):
            if column.foreign_keys:
                return connection.scalar(select(next(iter(column.foreign_keys)).column).limit(1))
            return next((each for kind, each in plain.items() if isinstance(column.type, kind)), MARKER)

        for table in WORKSPACE_TABLES:
            if not connection.execute(select(table).limit(1)).first():
                connection.execute(insert(table), {column.name: value(column) for column in table.c})


def ids_in(tables):
    """One from each table. One that holds the marker would only be echoed."""
    found = (rows[0].get("id") for rows in tables.values())
    return sorted({value for value in found if isinstance(value, str) and MARKER not in value})


class Walk:
    """Calls every route and MCP tool: once with no id where it can, and with each id in every place that takes one."""

    def __init__(self, member, ids):
        self.member, self.ids = member, ids
        self.document = member.call("GET", "/openapi.json")

    def routes(self):
        """Reading comes first, so that nothing is deleted before it could be seen."""
        for method in ("get", "post", "put", "patch", "delete"):
            for path, operations in self.document["paths"].items():
                if operation := operations.get(method):
                    variants = (self._variants(path, operation, each) for each in (None, *self.ids))
                    for address, options in {repr(each): each for some in variants for each in some}.values():
                        yield operation["operationId"], self.member.request(method, address, **options)

    def tools(self):
        for tool in self._rpc("tools/list").json()["result"]["tools"]:
            arguments = self._value(tool["inputSchema"], "", None)
            yield tool["name"], self._rpc("tools/call", name=tool["name"], arguments=arguments)
        for each in self.ids:
            yield "resource", self._rpc("resources/read", uri=f"kb://document/{each}")

    def _rpc(self, method, **parameters):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        return self.member.client.post("/mcp", json=message, headers=self.member.headers | MCP_HEADERS)

    def _variants(self, path, operation, an_id):
        addresses, query = [path], {}
        for parameter in operation.get("parameters", []):
            name, schema = parameter["name"], self._resolved(parameter["schema"])
            if parameter["in"] == "path":
                values = schema.get("enum") or ["1" if schema["type"] == "integer" else an_id or "none"]
                addresses = [address.replace(f"{{{name}}}", value) for address in addresses for value in values]
            elif parameter["required"] or (an_id and name.endswith("_id")):
                query[name] = self._value(schema, name, an_id)
        options, content = {"params": query}, operation.get("requestBody", {}).get("content", {})
        if "application/json" in content:
            options["body"] = self._value(content["application/json"]["schema"], "", an_id)
        elif content:
            return [(address, options | {"files": {"file": file}}) for address in addresses for file in FILES]
        return [(address, options) for address in addresses]

    def _value(self, schema, name, an_id):
        schema = self._resolved(schema)
        if "properties" in schema:
            wanted = {*schema.get("required", ()), "quote_only"}
            wanted |= {key for key in schema["properties"] if an_id and key.endswith("_id")}
            return {key: self._value(each, key, an_id) for key, each in schema["properties"].items() if key in wanted}
        if name.endswith("_id"):
            return an_id or "none"
        if fitting := schema.get("const", FITTING.get(name)):
            return fitting
        plain = {"integer": schema.get("minimum", 0), "number": 1, "boolean": True, "array": [], "object": {}}
        return schema["enum"][0] if "enum" in schema else plain.get(schema.get("type"), QUESTION)

    def _resolved(self, schema):
        if "$ref" in schema:
            schema = self.document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        choices = schema.get("anyOf") or schema.get("oneOf")
        return self._resolved(choices[0]) if choices else schema


def showing_the_marker(replies):
    return {name for name, reply in replies if MARKER.lower() in f"{reply.headers}{reply.text}".lower()}


@pytest.mark.parametrize(
    ("store", "secret"),
    [
        ("sqlite", "beta"),
        ("postgresql", "default"),
        pytest.param("sqlite", "default", marks=pytest.mark.slow),
        pytest.param("postgresql", "beta", marks=pytest.mark.slow),
    ],
)
def test_nothing_crosses_the_wall(store, secret, request, tmp_path):
    other = "beta" if secret == "default" else "default"
    settings = settings_on(store, request, tmp_path / "data", requests_per_minute=10**6, **declare(tmp_path, secret))
    with open_server(settings) as server:
        server.directory.add("beta", "", COMMAND_LINE)
        server.directory.rename(secret, MARKER, COMMAND_LINE)
    # One of the four has the models, and so Chroma.
    models = request.getfixturevalue("models") if (store, secret) == ("sqlite", "default") else None

    with open_company(settings, models=models, keeps_index=True) as company:
        insider, intruder = company.hire("insider", "admin", secret), company.hire("intruder", "admin", other)
        company.hire(MARKER, "viewer", secret)
        intruder.upload({"returns.md": "# Returns\n\nA refund takes 30 days."})
        use_everything(insider, company.workspace(secret))
        with company.server.directory.records.database(company.server.directory.get(secret).record) as database:
            fill_unused_tables(database)
        planted, members = contents(company, secret), insider.items("accounts")
        ids = [*ids_in(planted), secret, "insider", *insider.items("tokens", "id")]

        replies = [*Walk(intruder, ids).tools(), *Walk(intruder, ids).routes()]
        assert showing_the_marker(replies) == set()
        # A filled-in row that leaked might fail to load, and not be shown.
        assert {name for name, reply in replies if reply.status_code == 500} == set()
        knocks = list(Walk(intruder.inside(secret), ids[:1]).routes())
        assert showing_the_marker(knocks) == set()
        assert {name for name, reply in knocks if reply.status_code != 404} == OPEN_TO_ALL
        assert intruder.inside(secret).status_of("POST", "/mcp") == 404
        assert intruder.status_of("GET", f"documents?workspace={secret}") == 404

        assert (contents(company, secret), insider.items("accounts")) == (planted, members)
        assert MARKER not in json.dumps(contents(company, other), default=repr)


def test_the_same_walk_shows_a_member_the_marker(request, tmp_path):
    settings = settings_on("sqlite", request, tmp_path, requests_per_minute=10**6, **declare(tmp_path, "default"))
    with open_company(settings) as company:
        insider = company.hire("insider", "admin", "default")
        use_everything(insider, company.workspace("default"))
        used = {name: rows for name, rows in contents(company, "default").items() if rows}
        walk = Walk(insider, ids_in(used))
        tools = list(walk.tools())
        assert showing_the_marker(tools) == {name for name, _ in tools}
        replies = list(walk.routes())
        # A call that is turned away as malformed reaches no record, and so would prove nothing.
        assert {name for name, reply in replies if reply.status_code != 422} == {name for name, _ in replies}
        assert showing_the_marker(replies) >= {
            *("ask", "chat", "search", "get_document", "get_conversation", "get_ticket", "list_channels"),
            *("list_confirmations", "list_marks", "list_handoffs", "list_tokens", "export_csv", "export_audit"),
            *("list_suggestions", "list_trials", "get_trial_report", "list_trial_tickets", "get_threshold"),
        }
