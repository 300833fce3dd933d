"""DeBERTa-v3 from the hub, with this project's low-rank changes and a linear head on every token.

The layers are written out here because the library's look each relative position up, which a CPU does slowly. These
multiply by the distances that occur and shear the result into place, and give the same outputs.
"""

import math
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from grounded.core.values import Frozen

BASE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MAX_TOKENS = 512


class Shape(Frozen):
    """What a file of weights fits. It is kept in the file."""

    base: str
    rank: int
    frozen_layers: int
    outputs: int


class Adapted(nn.Module):
    """One or more fixed linear maps side by side, plus a trained one of low rank."""

    weight: Tensor
    bias: Tensor

    def __init__(self, *linears: nn.Linear, rank: int) -> None:
        super().__init__()
        self.register_buffer("weight", torch.cat([linear.weight for linear in linears]))
        self.register_buffer("bias", torch.cat([linear.bias for linear in linears]))
        outputs, inputs = self.weight.shape
        self.rank = rank
        if rank:
            self.down = nn.Parameter(torch.randn(rank, inputs) / math.sqrt(inputs))
            self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, states: Tensor) -> Tensor:
        fixed = functional.linear(states, self.weight, self.bias)
        if not self.rank:
            return fixed
        return fixed + states @ self.down.to(states.dtype).T @ self.up.to(states.dtype).T

    def merge(self) -> None:
        if self.rank:
            self.weight, self.rank = self.weight + (self.up @ self.down).detach(), 0


class Layer(nn.Module):
    distance_keys: Tensor
    distance_queries: Tensor

    def __init__(self, original: Any, distances: Tensor, rank: int) -> None:
        super().__init__()
        attention = original.attention.self
        self.heads = attention.num_attention_heads
        self.scale = 1 / math.sqrt(3 * attention.attention_head_size)
        self.qkv = Adapted(attention.query_proj, attention.key_proj, attention.value_proj, rank=2 * rank)
        self.mix = Adapted(original.attention.output.dense, rank=rank)
        self.widen = Adapted(original.intermediate.dense, rank=rank)
        self.narrow = Adapted(original.output.dense, rank=rank)
        self.norms = nn.ModuleList([original.attention.output.LayerNorm, original.output.LayerNorm])
        self.register_buffer("distance_keys", self._by_head(attention.key_proj(distances.flip(0))))
        self.register_buffer("distance_queries", self._by_head(attention.query_proj(distances)) * self.scale)

    def forward(self, states: Tensor, padding: Tensor | None) -> Tensor:
        batch, length, width = states.shape
        by_head = self.qkv(states).view(batch, length, 3, self.heads, -1).permute(2, 3, 0, 1, 4)
        queries, keys, values = by_head.contiguous().unbind()
        queries = queries * self.scale
        scores = queries @ keys.transpose(2, 3) + _by_position(queries, self.distance_keys)
        scores = scores + _by_position(keys, self.distance_queries).transpose(2, 3)
        weights = (scores if padding is None else scores + padding).softmax(-1)
        states = self.norms[0](states + self.mix((weights @ values).permute(1, 2, 0, 3).reshape(batch, length, width)))
        result: Tensor = self.norms[1](states + self.narrow(functional.gelu(self.widen(states))))
        return result

    def _by_head(self, rows: Tensor) -> Tensor:
        return rows.view(len(rows), self.heads, -1).transpose(0, 1).contiguous()


def _by_position(tokens: Tensor, distances: Tensor) -> Tensor:
    """Each token against its distance to every other. Reading the rows back one shorter shifts each by one."""
    heads, batch, length, size = tokens.shape
    occurring = distances[:, MAX_TOKENS - length + 1 : MAX_TOKENS + length + 1]
    by_distance = tokens.view(heads, -1, size) @ occurring.transpose(1, 2)
    return by_distance.view(heads, batch, -1)[..., length - 1 : -1].view(heads, batch, length, -1)[..., :length]


class Encoder(nn.Module):
    def __init__(self, shape: Shape, base: Any) -> None:
        """`base` is the hub's model, without its head."""
        super().__init__()
        self.shape = shape
        config = base.requires_grad_(False).config
        buckets = config.position_buckets
        apart = torch.arange(-MAX_TOKENS, MAX_TOKENS + 1)
        places = make_log_bucket_position(apart, buckets, config.max_position_embeddings).long() + buckets
        distances = base.encoder.get_rel_embedding()[places.clamp(0, 2 * buckets - 1)]
        # Two thirds of the model, and published at this precision.
        self.words = base.embeddings.word_embeddings.half()
        self.norm = base.embeddings.LayerNorm
        self.layers = nn.ModuleList(
            Layer(layer, distances, shape.rank * (place >= shape.frozen_layers))
            for place, layer in enumerate(base.encoder.layer)
        )
        self.head = nn.Linear(config.hidden_size, shape.outputs)

    def forward(self, ids: Tensor, present: Tensor | None = None) -> Tensor:
        states = self.norm(self.words(ids).to(self.norm.weight.dtype))
        padding = None if present is None else ((present - 1) * 1e4).to(states.dtype)[None, :, None, :]
        for layer in self.layers:
            states = layer(states, padding)
        outputs: Tensor = self.head(states.float())
        return outputs

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def save(self, path: Path) -> None:
        halved = {name: weights.detach().half() for name, weights in self.trained().items()}
        save_file(halved, path, metadata={"shape": self.shape.model_dump_json()})

    def load(self, path: Path) -> Self:
        saved = load_file(path)
        for name, weights in self.trained().items():
            weights.data = saved[name].float()
        return self

    def merged(self) -> Self:
        """As quick as the base model, and no longer trainable."""
        for module in self.modules():
            if isinstance(module, Adapted):
                module.merge()
        return self


def shape_in(path: Path) -> Shape:
    with safe_open(path, "pt") as file:
        return Shape.model_validate_json(file.metadata()["shape"])
