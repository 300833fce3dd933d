"""These libraries wait for ever unless they are told otherwise."""

import ast
from pathlib import Path

import grounded

WAITING = {"subprocess.run", "smtplib.SMTP", "smtplib.SMTP_SSL", "IMAPClient", "ollama.Client", "ollama.AsyncClient"}


def test_every_call_that_waits_on_a_process_or_a_service_has_a_limit():
    calls = [
        (f"{path.name}, line {node.lineno}", {keyword.arg for keyword in node.keywords})
        for path in Path(grounded.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in WAITING
    ]
    assert len(calls) >= len(WAITING)
    assert [place for place, keywords in calls if "timeout" not in keywords] == []
