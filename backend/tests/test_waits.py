"""Each wait names its own limit, since most of these libraries would wait for ever."""

import ast
from pathlib import Path

import grounded

WAITING = {
    *("subprocess.run", "smtplib.SMTP", "smtplib.SMTP_SSL", "IMAPClient", "ollama.Client", "ollama.AsyncClient"),
    *("httpx.Client", "httpx.post", "httpx.stream"),
}


def has_limit(call):
    return any(keyword.arg == "timeout" and ast.unparse(keyword.value) != "None" for keyword in call.keywords)


def test_every_call_that_waits_on_a_process_or_a_service_has_a_limit():
    calls = [
        (path.name, node)
        for path in Path(grounded.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in WAITING
    ]
    assert {ast.unparse(call.func) for _, call in calls} == WAITING
    assert [f"{name}, line {call.lineno}" for name, call in calls if not has_limit(call)] == []
