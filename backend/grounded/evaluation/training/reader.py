"""Trains the reader: first on passages with their questions, then on tickets and sibling articles."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from grounded.evaluation.training.folders import Folders
from grounded.evaluation.training.loop import Example, at_half_precision, mean_of_each, shuffled, train
from grounded.evaluation.training.pairs import Pair, from_articles, from_passages, from_tickets
from grounded.messages import Label, Request
from grounded.platform.models.encoder import BASE, Shape
from grounded.platform.models.network import Network, pieces_of
from grounded.platform.models.pytorch import TrainedHere
from grounded.platform.models.types import Embedder
from grounded.verdict import ANSWERS, QUOTE, gist_of

SHAPE = Shape(base=BASE, rank=32, frozen_layers=4, outputs=2)
RATE = 4e-4
FIRST_STAGE_SHARE = 0.75
SMOOTHING = 0.03


def train_reader(folders: Folders, embedder: Embedder, out: Path, start_from: Path | None = None) -> None:
    """Weights that are trained further have had the first stage, and skip it."""
    draw = random.Random(torch.manual_seed(0).initial_seed())
    pipeline = TrainedHere.of(SHAPE, start_from)
    network, model = pipeline.as_network(), at_half_precision(pipeline.model)
    tidy = shuffled([pair for rows in folders.passages_with_questions() for pair in from_passages(rows, draw)], draw)
    first = int(FIRST_STAGE_SHARE * len(tidy))
    stages = [[] if start_from else tidy[:first], [*tidy[first:], *realistic_pairs(folders, embedder, draw)]]
    for stage, pairs in enumerate(stages):
        train(model, examples_of(shuffled(pairs, draw), network), RATE, out.with_suffix(f".progress{stage}"))
    model.save(out)


def realistic_pairs(folders: Folders, embedder: Embedder, draw: random.Random) -> Iterator[Pair]:
    for name, tickets in folders.tickets().items():
        yield from from_tickets(tickets, folders.manual(name), embedder, draw)
    banking = folders.banking_queries()
    stories = [
        clause.text.strip() for message in folders.messages() for clause in message if clause.label is Label.CONTEXT
    ]
    for _, articles in folders.collections():
        for pair in from_articles(articles, banking, embedder, draw):
            yield _with_small_talk(pair, stories, draw)


def examples_of(pairs: Sequence[Pair], network: Network) -> list[Example]:
    return [_example(pair, network) for pair in pairs]


def _with_small_talk(pair: Pair, stories: Sequence[str], draw: random.Random) -> Pair:
    """A story that is about something else changes no label."""
    if pair.request.context or not stories or draw.random() > 0.1:
        return pair
    return replace(pair, request=Request(text=pair.request.text, context=" ".join(draw.choices(stories, k=2))))


def _example(pair: Pair, network: Network) -> Example:
    pieces = pair.passage.pieces
    tokens = network.encode_pieces(pieces, gist_of(pair.request))[0]
    owners = pieces_of(tokens)
    truth = torch.tensor(1 - SMOOTHING if pair.answers else SMOOTHING)
    quoted = torch.tensor([float(place in (pair.quoted or ())) for place in range(len(pieces) - 1)])

    def loss(scores: Tensor) -> Tensor:
        whole = log_loss(scores[0, ANSWERS], truth)
        if not pair.quoted or len(quoted) < 2:
            return whole
        return whole + log_loss(mean_of_each(scores, owners, len(pieces))[1:, QUOTE], quoted)

    return Example(torch.tensor(tokens.ids), loss)
