"""The int8 copies of the models: where they are kept, and how they are run."""

import hashlib
import re
import sqlite3  # noqa: F401  (in conda it must load the environment's libstdc++ before onnxruntime loads the system's)
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import onnxruntime

from grounded.platform.models.network import ConversionError, Description, Feed, Kind, Network, NoModelError
from grounded.platform.models.types import Floats

RECIPE = 3
"""Raise this when conversion changes, so that older copies are not used."""

GRAPH_FILE = "model.onnx"
WEIGHTS_FILE = "weights.data"
DESCRIPTION_FILE = "description.json"
CHECKSUM_FILE = "checksum"
PIECE_BYTES = 2**20
PROVIDERS = ("CPUExecutionProvider",)
FATAL_ONLY = 4
EXIT_NO_MODEL = 3
# It covers the download, and the wait for another process that is converting the same model.
CONVERSION_SECONDS = 3600


def load_converted(kind: Kind, name: str, cache_dir: Path) -> Network:
    folder = cache_dir / "models" / _folder_name(kind, name)
    with suppress(ConversionError):
        return open_converted(folder)
    # In a child process, which takes PyTorch's memory with it when it ends.
    command = [sys.executable, "-P", "-m", "grounded.platform.models.converter", kind, name, str(folder)]
    try:
        child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=CONVERSION_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise ConversionError(f"the converter did not end in {CONVERSION_SECONDS} seconds") from error
    if child.returncode == 0:
        return open_converted(folder)
    cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    if child.returncode == EXIT_NO_MODEL:
        raise NoModelError(cause)
    raise ConversionError(cause or f"the converter ended with status {child.returncode}")


def open_converted(folder: Path) -> Network:
    try:
        # A power cut can leave weights zeroed, and a model runs on them without complaint.
        if (folder / CHECKSUM_FILE).read_bytes() != checksum_of(folder):
            raise ValueError("its files are not as they were written")
        description = Description.model_validate_json((folder / DESCRIPTION_FILE).read_bytes())
        session = open_session(folder / GRAPH_FILE)
    except Exception as error:  # ONNX Runtime's errors share no narrower type.
        raise ConversionError(f"{folder} cannot be read: {error}") from error
    inputs = [wanted.name for wanted in session.get_inputs()]

    def forward(feed: Feed) -> list[Floats]:
        return list(session.run(None, {name: feed[name] for name in inputs}))

    return Network(description, forward)


def checksum_of(folder: Path) -> bytes:
    checksum = 0
    for name in (DESCRIPTION_FILE, GRAPH_FILE, WEIGHTS_FILE):
        with (folder / name).open("rb") as file:
            while piece := file.read(PIECE_BYTES):
                checksum = zlib.crc32(piece, checksum)
    return b"%08x" % checksum


def open_session(graph: Path) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(graph, _options(), providers=PROVIDERS)


def save_optimized(source: Path, folder: Path) -> None:
    """Fuses and folds the graph now, which would otherwise take up to seconds of every start."""
    options = _options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED  # Suits any CPU.
    options.optimized_model_filepath = str(folder / GRAPH_FILE)
    # Weights in a file of their own are mapped from disk, so unused words of the vocabulary take no memory.
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", WEIGHTS_FILE)
    onnxruntime.InferenceSession(source, options, providers=PROVIDERS)


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The cores are shared out by input instead: see `cores`.
    options.enable_mem_pattern = False  # It would keep a plan for every length of input.
    options.log_severity_level = FATAL_ONLY
    return options


def _folder_name(kind: Kind, name: str) -> str:
    """A model on disk may be retrained in place, so a file's content or a folder's state is part of the name."""
    source = Path(name)
    files = sorted(path for path in source.rglob("*") if path.is_file()) if source.is_dir() else []
    states = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    identity = hashlib.sha256(source.read_bytes()).hexdigest() if source.is_file() else name
    digest = hashlib.sha256(repr((RECIPE, kind, identity, states)).encode()).hexdigest()
    return f"{re.sub(r'[^A-Za-z0-9.-]', '_', source.name)}-{digest[:12]}"
