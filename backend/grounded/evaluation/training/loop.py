"""The training loop that every model shares."""

import logging
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from grounded.platform.models.encoder import Encoder

BATCH = 16
TOKENS_AT_ONCE = 800
WARM_UP_STEPS = 25
STEPS_BETWEEN_SAVES = 40

Item = TypeVar("Item")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Example:
    inputs: Tensor
    loss: Callable[[Tensor], Tensor]
    """Of the model's scores for each input."""


def train(model: nn.Module, examples: Sequence[Example], rate: float, progress: Path) -> None:
    """One pass, in the order given. Run again with the same `progress` file, it goes on where it was stopped."""
    trained = {name: weights for name, weights in model.named_parameters() if weights.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), betas=(0.9, 0.98), weight_decay=0, fused=True)
    steps, done, losses = len(examples) // BATCH, 0, []
    if progress.exists():
        done, saved, state = torch.load(progress)
        model.load_state_dict(saved, strict=False)
        optimizer.load_state_dict(state)
    for step in range(done, steps):
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
        losses.append(sum(_learn_from(model, some) for some in _alike(examples[step * BATCH : (step + 1) * BATCH])))
        nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if len(losses) == STEPS_BETWEEN_SAVES:
            log.info("Step %d of %d: loss %.3f", step + 1, steps, mean(losses))
            unfinished = progress.with_suffix(".unfinished")
            torch.save((step + 1, trained, optimizer.state_dict()), unfinished)
            unfinished.replace(progress)
            losses = []


def at_half_precision(encoder: Encoder) -> Encoder:
    """What is not trained runs as bfloat16, which is 2.5 times as fast on a processor that has it."""
    if torch.cpu._is_avx512_bf16_supported():
        for tensor in (*encoder.buffers(), *(weights for weights in encoder.parameters() if not weights.requires_grad)):
            tensor.data = tensor.data.bfloat16()
    return encoder


def mean_of_each(scores: Tensor, owners: Sequence[int], count: int) -> Tensor:
    """Pools as a Tagger does: -1 owns the tokens that belong to no piece."""
    places = torch.tensor(owners) % (count + 1)
    sums = scores.new_zeros(count + 1, scores.shape[1]).index_add(0, places, scores[: len(owners)])
    return (sums / places.bincount(minlength=count + 1).clamp(min=1)[:, None])[:-1]


def shuffled(examples: list[Item], draw: random.Random) -> list[Item]:
    return draw.sample(examples, len(examples))


def _alike(batch: Sequence[Example]) -> Iterator[list[Example]]:
    """Examples of nearly one length, since padding costs as much as text."""
    some: list[Example] = []
    for example in sorted(batch, key=lambda example: -len(example.inputs)):
        longest = len(some[0].inputs) if some else 0
        if longest * (len(some) + 1) > TOKENS_AT_ONCE or len(example.inputs) < 0.8 * longest - 8:
            yield some
            some = []
        some.append(example)
    yield some


def _learn_from(model: nn.Module, examples: Sequence[Example]) -> float:
    # Few distinct lengths let the processor's kernels be used again.
    length = -(-len(examples[0].inputs) // 8) * 8
    blank = examples[0].inputs.new_zeros(length, *examples[0].inputs.shape[1:])
    inputs = pad_sequence([blank, *(example.inputs for example in examples)], batch_first=True)[1:]
    present = torch.arange(length) < torch.tensor([[len(example.inputs)] for example in examples])
    scores = model(inputs, present.long())
    loss = torch.stack([example.loss(rows) for example, rows in zip(examples, scores, strict=True)]).sum() / BATCH
    loss.backward()  # type: ignore[no-untyped-call]
    return loss.item()
