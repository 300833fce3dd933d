"""The int8 copies of the models: where they are kept, and how they are run."""

import hashlib
import re
import shutil
import sqlite3  # noqa: F401  (in conda it must load the environment's libstdc++ before onnxruntime loads the system's)
import subprocess
import sys
from pathlib import Path

import onnxruntime
from filelock import FileLock

from grounded.adapters.models.network import Description, Feed, Kind, Network
from grounded.domain.models import Floats

RECIPE = 2
"""Raise this when conversion changes, so that older copies are not used."""

GRAPH_FILE = "model.onnx"
DESCRIPTION_FILE = "description.json"
ERRORS_ONLY = 3


class ConversionError(Exception):
    pass


def load_converted(kind: Kind, name: str, cache_dir: Path) -> Network:
    folder = cache_dir / "models" / _folder_name(kind, name)
    if not folder.is_dir():
        _convert_once(kind, name, folder)
    return open_converted(folder)


def open_converted(folder: Path) -> Network:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The cores are shared out by input instead: see `cores`.
    options.enable_mem_pattern = False  # It would keep a plan for every length of input.
    options.log_severity_level = ERRORS_ONLY
    session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, providers=["CPUExecutionProvider"])
    inputs = [wanted.name for wanted in session.get_inputs()]

    def forward(feed: Feed) -> list[Floats]:
        return list(session.run(None, {name: feed[name] for name in inputs}))

    return Network(Description.model_validate_json((folder / DESCRIPTION_FILE).read_bytes()), forward)


def _convert_once(kind: Kind, name: str, folder: Path) -> None:
    """Converts in a child process, which takes PyTorch's memory with it when it ends."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if folder.is_dir():
            return
        unfinished = Path(f"{folder}.unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        command = [sys.executable, "-P", "-m", "grounded.adapters.models.export", kind, name, str(unfinished)]
        child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
        if child.returncode != 0:
            shutil.rmtree(unfinished, ignore_errors=True)
            last_line = child.stderr.strip().rpartition("\n")[2]
            raise ConversionError(last_line or f"the converter ended with status {child.returncode}")
        unfinished.rename(folder)


def _folder_name(kind: Kind, name: str) -> str:
    """A model in a folder may be retrained in place, so the state of its files is part of the name."""
    source = Path(name)
    files = sorted(path for path in source.rglob("*") if path.is_file()) if source.is_dir() else []
    states = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    digest = hashlib.sha256(repr((RECIPE, kind, name, states)).encode()).hexdigest()
    return f"{re.sub(r'[^A-Za-z0-9.-]', '_', source.name)}-{digest[:12]}"
