"""Rewrites an ONNX graph to multiply in 8-bit integers."""

from pathlib import Path

import numpy as np
import onnx
from onnx.helper import make_node
from onnxruntime.quantization import QuantType, quantize_dynamic

FLOOR = "smallest_peak"


def quantize(source: Path, target: Path) -> None:
    model = onnx.load(source)
    _scale_each_token(model.graph)
    quantize_dynamic(
        model,
        target,
        op_types_to_quantize=["MatMul"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # Full-range weights overflow the sums of CPUs that lack VNNI.
    )


def _scale_each_token(graph: onnx.GraphProto) -> None:
    """Turns `x @ weights` into `((x / peak) @ weights) * peak`, where `peak` is each token's largest magnitude.

    ONNX Runtime rounds all the tokens of an input on one scale. A few tokens are hundreds of times larger than the
    others, which then round to nothing: without this, ELECTRA's logits are noise.
    """
    weights = {tensor.name for tensor in graph.initializer}
    graph.initializer.append(onnx.numpy_helper.from_array(np.array(1e-6, dtype=np.float32), FLOOR))
    nodes, scaled = [], set()
    for node in graph.node:
        if node.op_type != "MatMul" or node.input[1] not in weights:
            nodes.append(node)
            continue
        (tokens, matrix), product = node.input, node.output[0]
        if tokens not in scaled:
            scaled.add(tokens)
            nodes += _divide_by_peak(tokens)
        nodes.append(make_node("MatMul", [f"{tokens}.scaled", matrix], [f"{product}.scaled"], node.name))
        nodes.append(make_node("Mul", [f"{product}.scaled", f"{tokens}.peak"], [product]))
    del graph.node[:]
    graph.node.extend(nodes)


def _divide_by_peak(tokens: str) -> list[onnx.NodeProto]:
    return [
        make_node("Abs", [tokens], [f"{tokens}.abs"]),
        make_node("ReduceMax", [f"{tokens}.abs"], [f"{tokens}.max"], axes=[-1]),
        make_node("Max", [f"{tokens}.max", FLOOR], [f"{tokens}.peak"]),
        make_node("Reciprocal", [f"{tokens}.peak"], [f"{tokens}.factor"]),
        make_node("Mul", [tokens, f"{tokens}.factor"], [f"{tokens}.scaled"]),
    ]
