"""What programs can rely on, as plain data, and the changes to it that would break one."""

import anyio
from typer.main import get_command

from grounded.accounts.sessions.routes import router as sign_in
from grounded.app.api import create_app
from grounded.app.mcp.server import create_server
from grounded.app.settings import PREFIX, Settings
from grounded.app.workspaces.declared import OwnSettings
from grounded.approvals.tools.http_spec import HttpToolSpec
from grounded.cli.app import app
from grounded.desk.suggestions.types import FinishedImport
from grounded.evaluation.bench.results import BenchResult
from grounded.evaluation.cases import Case
from grounded.inbox.channels.specs import MailboxSpec, ZendeskSpec
from grounded.verdict.gate import Calibration

FILES = {
    "mailbox channel": MailboxSpec,
    "zendesk channel": ZendeskSpec,
    "workspace": OwnSettings,
    "tool": HttpToolSpec,
    "case": Case,
    "calibration": Calibration,
}
# `ask`, `ingest` and `reindex` print what their routes return, which the OpenAPI document holds.
PRINTED = {"grounded import --json": FinishedImport, "grounded bench --json": BenchResult}

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def openapi():
    return create_app().openapi()


def mcp_offer():
    server = create_server(connect=None)
    listings = {"tools": server.list_tools, "prompts": server.list_prompts, "resources": server.list_resource_templates}
    return {
        kind: [item.model_dump(mode="json", by_alias=True, exclude_none=True) for item in anyio.run(listing)]
        for kind, listing in listings.items()
    }


def formats():
    """The schemas of the files that a team writes, and of what commands print."""
    return {
        "files": {name: model.model_json_schema() for name, model in FILES.items()},
        "printed": {name: model.model_json_schema(mode="serialization") for name, model in PRINTED.items()},
    }


def names():
    """Every command with each of its flags, every setting, and the sign-in addresses, which OpenAPI leaves out."""
    pages = (f"GET {route.path}" for route in sign_in.routes if not route.include_in_schema)
    settings = (f"{PREFIX}{name.upper()}" for name in Settings.model_fields)
    return sorted([*_command_lines(get_command(app), "grounded"), *settings, *pages])


def _command_lines(command, line):
    yield line
    for parameter in command.params:
        yield from (f"{line} {name}" for name in [*parameter.opts, *parameter.secondary_opts])
    for name, below in getattr(command, "commands", {}).items():
        yield from _command_lines(below, f"{line} {name}")


def http_breaks(old, new):
    for path, operations in old["paths"].items():
        for method, before in operations.items():
            where = f"{method.upper()} {path}"
            if not (after := new["paths"].get(path, {}).get(method)):
                yield f"{where} is gone"
                continue
            yield from Comparison(old, new, sent=True).breaks(_request(before), _request(after), where)
            yield from Comparison(old, new, sent=False).breaks(_replies(before), _replies(after), where)


def mcp_breaks(old, new):
    tools = {tool["name"]: tool for tool in new["tools"]}
    for before in old["tools"]:
        if not (after := tools.get(before["name"])):
            yield f"{before['name']} is gone"
            continue
        for key, sent in (("inputSchema", True), ("outputSchema", False)):
            yield from Comparison(before[key], after[key], sent).breaks(before[key], after[key], before["name"])
    for kind, key in (("prompts", "name"), ("resources", "uriTemplate")):
        kept = {item[key] for item in new[kind]}
        yield from (f"{item[key]} is gone" for item in old[kind] if item[key] not in kept)


def format_breaks(old, new):
    for kind, schemas in old.items():
        for name, before in schemas.items():
            if after := new[kind].get(name):
                yield from Comparison(before, after, sent=kind == "files").breaks(before, after, name)
            else:
                yield f"{name} is gone"


def _request(operation):
    """The parameters and the body as the fields of one object."""
    parameters = operation.get("parameters", [])
    body = operation.get("requestBody", {})
    return {
        "properties": {one["name"]: one["schema"] for one in parameters} | _contents(body),
        "required": [one["name"] for one in parameters if one["required"]]
        + ([*_contents(body)] if body.get("required") else []),
    }


def _replies(operation):
    return {
        "properties": {status: {"properties": _contents(reply)} for status, reply in operation["responses"].items()}
    }


def _contents(message):
    return {media_type: content.get("schema", {}) for media_type, content in message.get("content", {}).items()}


class Comparison:
    """What a client sends must still be accepted. What it receives may gain fields and codes, and nothing else."""

    def __init__(self, old_root, new_root, sent):
        self.old_root, self.new_root, self.sent = old_root, new_root, sent

    def breaks(self, old, new, where):
        olds, news = _alternatives(old, self.old_root), _alternatives(new, self.new_root)
        if self.sent:
            attempts = [[list(self._differences(one, other, where)) for other in news] for one in olds]
        else:
            attempts = [[list(self._differences(other, one, where)) for other in olds] for one in news]
        for faults in attempts:
            yield from min(faults, key=len)

    def _differences(self, old, new, where):
        if old.get("type") != new.get("type"):
            yield f"{where} changed from {old.get('type')} to {new.get('type')}"
            return
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.breaks(field, new["properties"][name], f"{where} {name}")
            else:
                yield f"{where} {name} is gone"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
                yield from self.breaks(old[key], new[key], where)
        if "enum" in new:
            yield from (f"{where} lost {value}" for value in old.get("enum", []) if value not in new["enum"])
        before, after = set(old.get("required", [])), set(new.get("required", []))
        if self.sent:
            yield from (f"{where} {name} is now required" for name in sorted(after - before))
            yield from (f"{where} has a tighter {bound}" for bound in _tightened(old, new))
        else:
            yield from (f"{where} {name} may be absent" for name in sorted(before - after) if name in new["properties"])


def _alternatives(schema, root):
    if reference := schema.get("$ref"):
        schema = root
        for step in reference.split("/")[1:]:
            schema = schema[step]
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return [alternative for choice in choices for alternative in _alternatives(choice, root)]
    return [schema]


def _tightened(old, new):
    yield from (bound for bound in LOWER_BOUNDS if bound in new and (bound not in old or new[bound] > old[bound]))
    yield from (bound for bound in UPPER_BOUNDS if bound in new and (bound not in old or new[bound] < old[bound]))
