"""Converts one model to int8 ONNX. Run as `python -m grounded.adapters.models.export KIND NAME FOLDER`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Encoding

from grounded.adapters.models.converted import DESCRIPTION_FILE, GRAPH_FILE, ConversionError, open_converted
from grounded.adapters.models.network import INPUT_NAMES, Kind, Network, as_feed
from grounded.adapters.models.pytorch import Pipeline

PROBES = (
    ("How long does delivery take?", "Orders arrive within five working days."),
    ("Can I pay by invoice?", "The office is closed on public holidays, and the phone lines open at nine. " * 6),
    ("The key expires after a year.", "Keys never expire, but an administrator can revoke one at any time."),
)
TOLERANCE = 0.3
"""The largest error allowed, as a share of the outputs' size. A wrongly traced graph is far beyond it."""


def export(kind: Kind, name: str, folder: Path) -> None:
    pipeline = Pipeline(kind, name)
    original = pipeline.as_network()
    probes = [original.encode(" ".join(pair)) if kind == "embedder" else original.encode_pair(*pair) for pair in PROBES]
    expected = _outputs(original, probes)

    folder.mkdir()
    with TemporaryDirectory(dir=folder) as scratch:
        traced = Path(scratch) / GRAPH_FILE
        _trace(pipeline, probes[0], traced)
        _quantize(traced, folder / GRAPH_FILE)
    (folder / DESCRIPTION_FILE).write_text(pipeline.description.model_dump_json(), encoding="utf-8")

    error = np.linalg.norm(_outputs(open_converted(folder), probes) - expected) / np.linalg.norm(expected)
    if not error <= TOLERANCE:
        raise ConversionError(f"its results differ from the original's by {error:.0%}")


def _outputs(network: Network, probes: list[Encoding]) -> np.ndarray:
    return np.stack([network.run(probe)[0] for probe in probes])


def _trace(pipeline: Pipeline, example: Encoding, target: Path) -> None:
    torch.onnx.export(
        pipeline,
        tuple(torch.from_numpy(row) for row in as_feed(example).values()),
        target,
        input_names=INPUT_NAMES,
        output_names=pipeline.output_names,
        dynamic_axes={name: {1: "tokens"} for name in INPUT_NAMES},
        opset_version=17,
        dynamo=False,
    )


def _quantize(source: Path, target: Path) -> None:
    quantize_dynamic(
        source,
        target,
        op_types_to_quantize=["MatMul"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # Full-range weights overflow the sums of CPUs that lack VNNI.
        use_external_data_format=True,  # Mapped from disk, so that unused words of the vocabulary take no memory.
    )


if __name__ == "__main__":
    try:
        export(cast(Kind, sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
    except Exception as error:
        sys.exit("\n" + " ".join(str(error).split()))
