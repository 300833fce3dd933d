"""A name stands for one thing, and a feature's `__init__.py` offers it without making anyone wait."""

import ast
import re
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import grounded

HEAVY = {"chromadb", "fastapi", "numpy", "onnxruntime", "sqlalchemy", "torch", "wordfreq"}
FEATURES = [
    path for path in Path(grounded.__file__).parent.glob("*/__init__.py") if "on_first_use" in path.read_text("utf-8")
]


@pytest.mark.parametrize(
    ("statement", "needs"),
    [
        ("import grounded.cli.app", set()),
        ("import grounded.knowledge.formats.worker", set()),
        ("import grounded.platform.models.converter", {"numpy", "onnxruntime"}),
        ("import grounded.app.settings, grounded.platform.relay; from grounded.desk import Answer", set()),
        ("import grounded.app.mcp.stdio", set()),
    ],
    ids=["--help", "the parser's worker", "the converter", "ask beside a server", "the MCP handshake"],
)
def test_what_must_start_quickly_loads_no_heavy_library(statement, needs):
    command = [sys.executable, "-c", f"{statement}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert HEAVY.intersection(loaded) <= needs


def test_a_server_starts_without_what_only_some_calls_need():
    command = [sys.executable, "-c", "import grounded.app.serve, sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"chromadb", "mcp", "onnxruntime", "torch", "wordfreq"}.isdisjoint(loaded)


@pytest.mark.parametrize("path", FEATURES, ids=lambda path: path.parent.name)
def test_a_feature_offers_each_name_and_no_module_hides_one(path):
    feature = import_module(f"grounded.{path.parent.name}")
    modules = {child.stem for child in path.parent.iterdir()}
    [offers] = (node.body for node in ast.parse(path.read_text("utf-8")).body if isinstance(node, ast.If))
    for offer in offers:
        for alias in offer.names:
            assert alias.name not in modules
            assert getattr(feature, alias.name) is getattr(import_module(offer.module), alias.name)


def test_no_two_classes_have_one_name():
    sources = (path.read_text("utf-8") for path in Path(grounded.__file__).parent.rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []
