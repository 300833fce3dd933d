"""Writes an int8 ONNX copy of a model, and checks it against the original."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from tokenizers import Encoding

from grounded.platform.models.converted import (
    CHECKSUM_FILE,
    DESCRIPTION_FILE,
    checksum_of,
    open_converted,
    save_optimized,
)
from grounded.platform.models.int8 import quantize
from grounded.platform.models.network import INPUT_NAMES, ConversionError, Kind, Network, as_feed
from grounded.platform.models.pytorch import Pipeline, open_pipeline

PROBES = (
    ("How long does delivery take?", "Orders arrive within five working days."),
    ("Can I pay by invoice?", "The office is closed on public holidays, and the phone lines open at nine. " * 6),
    ("The key expires after a year.", "Keys never expire, but an administrator can revoke one at any time."),
)
TOLERANCE = 0.3
"""The largest error allowed, as a share of the outputs' size. A wrongly traced graph is far beyond it."""
FIRST_TOKEN_CLASSIFIERS = {"bert", "deberta-v2", "electra", "roberta", "xlm-roberta"}


def export(kind: Kind, name: str, folder: Path) -> None:
    pipeline = open_pipeline(kind, name)
    original = pipeline.as_network()
    probes = [original.encode(" ".join(pair)) if kind == "embedder" else original.encode_pair(*pair) for pair in PROBES]
    expected = _outputs(original, probes)

    if kind == "classifier":
        _skip_unread_tokens(pipeline.model[0].model)
    folder.mkdir()
    with TemporaryDirectory(dir=folder) as scratch:
        traced, quantized = Path(scratch, "traced.onnx"), Path(scratch, "quantized.onnx")
        _trace(pipeline, probes[0], traced)
        quantize(traced, quantized)
        save_optimized(quantized, folder)
    (folder / DESCRIPTION_FILE).write_text(pipeline.description.model_dump_json(), encoding="utf-8")
    (folder / CHECKSUM_FILE).write_bytes(checksum_of(folder))

    error = np.linalg.norm(_outputs(open_converted(folder), probes) - expected) / np.linalg.norm(expected)
    if not error <= TOLERANCE:
        raise ConversionError(f"its results differ from the original's by {error:.0%}")


def _outputs(network: Network, probes: list[Encoding]) -> np.ndarray:
    return np.concatenate([network.run(probe)[0] for probe in probes])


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


def _skip_unread_tokens(transformer: Any) -> None:
    """These classifiers read the first token alone, so most of their last layer need not run for the others."""
    if transformer.config.model_type in FIRST_TOKEN_CLASSIFIERS:
        after_attention = transformer.base_model.encoder.layer[-1].attention.output
        after_attention.register_forward_pre_hook(lambda _, inputs: tuple(states[:, :1] for states in inputs))
