"""Trains the two models that give a message's clauses their roles."""

import math
import random
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from grounded.core.english.identifiers import identifiers_in
from grounded.core.markdown.sentences import sentence_spans
from grounded.evaluation.training.folders import Folders
from grounded.evaluation.training.loop import Example, at_half_precision, mean_of_each, shuffled, train
from grounded.evaluation.training.marked import MarkedClause, MarkedMessage, text_of
from grounded.evaluation.training.variations import dictations, lists_of_requests, roughened
from grounded.messages import (
    BUCKETS,
    CODE,
    LABELS,
    LEANS,
    NEED,
    SAME_NEED_BIAS,
    STARTS,
    Label,
    features_of,
    lines_by_form,
    shown,
    words_in,
)
from grounded.platform.models.encoder import BASE, Shape
from grounded.platform.models.network import pieces_of
from grounded.platform.models.pytorch import TrainedHere

SHAPE = Shape(base=BASE, rank=16, frozen_layers=4, outputs=NEED.stop)
PASSES, RATE = 2, 1e-3
LITE_PASSES, LITE_RATE, LITE_WIDTH = 6, 5e-3, 48

Loss = Callable[[Tensor], Tensor]


def train_roles(folders: Folders, out: Path, start_from: Path | None = None) -> None:
    messages, others = folders.messages(), _plain_questions(folders)
    draw = random.Random(torch.manual_seed(0).initial_seed())
    pipeline = TrainedHere.of(SHAPE, start_from)
    network = pipeline.as_network()

    def example(words: list[str], loss: Loss) -> Iterator[Example]:
        tokens, *overflow = network.encode_pieces(words, None)
        if not overflow:
            owners = pieces_of(tokens)
            yield Example(torch.tensor(tokens.ids), lambda scores: loss(mean_of_each(scores, owners, len(words))))

    passes = (_one_pass(messages, others, len(messages) // 6, draw) for _ in range(PASSES))
    examples = [each for one in passes for taught in one for each in example(*taught)]
    train(at_half_precision(pipeline.model), examples, RATE, out.with_suffix(".progress"))
    pipeline.model.save(out)


class Lite(nn.Module):
    """Hashed features of each word, read in both directions."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Embedding(BUCKETS, LITE_WIDTH // 2)
        nn.init.normal_(self.features.weight, std=0.02)
        self.reading = nn.LSTM(LITE_WIDTH // 2, LITE_WIDTH, num_layers=2, bidirectional=True, batch_first=True)
        self.head = nn.Linear(2 * LITE_WIDTH, NEED.stop)

    def forward(self, features: Tensor, present: Tensor | None = None) -> Tensor:
        vectors = self.features(features)
        if present is not None:
            # Dropping whole features teaches it to do without the words that it has never seen.
            vectors = vectors * (torch.rand(*features.shape, 1) > 0.2) / 0.8 * present[..., None, None]
        scores: Tensor = self.head(self.reading(vectors.sum(dim=2))[0])
        return scores


def train_lite(folders: Folders, out: Path) -> None:
    """It also screens documents, so it meets their sentences, none of which is an instruction."""
    messages, others = folders.messages(), [*_plain_questions(folders), *_sentences_of_articles(folders)]
    draw = random.Random(torch.manual_seed(0).initial_seed())
    model = Lite()
    passes = (_one_pass(messages, others, 2 * len(messages), draw) for _ in range(LITE_PASSES))
    examples = [Example(torch.from_numpy(features_of(words)), loss) for one in passes for words, loss in one]
    train(model, examples, LITE_RATE, out.with_suffix(".progress"))
    axes = {"features": {1: "words"}}
    traced = (examples[0].inputs[None],)
    torch.onnx.export(model.eval(), traced, out, input_names=[*axes], dynamic_axes=axes, dynamo=False)


def _plain_questions(folders: Folders) -> list[MarkedMessage]:
    """The reader's one-line requests. One that may hold a code is left out, since nothing marks its codes."""
    rows = (row for rows in folders.passages_with_questions() for row in rows)
    texts = (text for row in rows for text in (*row["answers"], *row["does_not_answer"]))
    plain = (text for text in texts if len(sentence_spans(text)) == 1 and "\n" not in text and not identifiers_in(text))
    return [[MarkedClause(text, Label.QUESTION, need=1)] for text in plain]


def _sentences_of_articles(folders: Folders) -> list[MarkedMessage]:
    passages = (row["passage"] for rows in folders.passages_with_questions() for row in rows)
    sentences = (text[start:end] for text in passages for start, end in sentence_spans(text))
    return [[MarkedClause(sentence, Label.CONTEXT)] for sentence in sentences if "\n" not in sentence]


def _one_pass(
    messages: Sequence[MarkedMessage], others: Sequence[MarkedMessage], of_others: int, draw: random.Random
) -> list[tuple[list[str], Loss]]:
    """`others` are many and plain, so each pass takes only some of them."""
    chosen = [*messages, *draw.sample(others, min(of_others, len(others)))]
    made = [*lists_of_requests(chosen, len(messages) // 30, draw), *dictations(chosen, len(messages) // 40, draw)]
    return shuffled([taught for message in (*chosen, *made) for taught in _taught(roughened(message, draw))], draw)


def _taught(message: MarkedMessage) -> Iterator[tuple[list[str], Loss]]:
    """The words as the product would show them, and the loss of the scores that each is given."""
    words = words_in(lines_by_form(text_of(message)))
    ends = list(accumulate(len(clause.text) for clause in message))
    real = [place for place, word in enumerate(words) if word.end > word.start]
    runs = [(message[at], list(run)) for at, run in groupby(real, lambda place: bisect_right(ends, words[place].start))]
    if not runs:
        return
    labels = torch.tensor([clause.label for clause, run in runs for _ in run])
    # Each clause counts alike, so that a short complaint is not lost beside a long story.
    weights = torch.tensor([1 / len(run) / len(runs) ** 0.5 for _, run in runs for _ in run])
    starts = torch.tensor([float(place == run[0]) for _, run in runs for place in run])
    codes = torch.tensor([float(_is_code(words[place].text, clause)) for clause, run in runs for place in run])
    requests = [(clause, run) for clause, run in runs if clause.label in (Label.QUESTION, Label.ORDER)]

    def loss(scores: Tensor) -> Tensor:
        own = scores[real]
        roles = functional.cross_entropy(own[:, LABELS], labels, reduction="none", label_smoothing=0.02) @ weights
        marks = _log_loss(own[:, STARTS], starts).sum() + _log_loss(own[:, CODE], codes).sum()
        return roles + marks / math.sqrt(len(real)) + _loss_of_requests(scores, requests)

    yield shown(words), loss


def _loss_of_requests(scores: Tensor, requests: Sequence[tuple[MarkedClause, list[int]]]) -> Tensor:
    if not requests:
        return scores.new_zeros(())
    pooled = torch.stack([scores[run].mean(dim=0) for _, run in requests])
    leaning = _log_loss(pooled[:, LEANS], torch.tensor([float(clause.leans) for clause, _ in requests])).mean()
    one, other = torch.triu_indices(len(requests), len(requests), offset=1)
    needs = torch.tensor([clause.need for clause, _ in requests])
    same = SAME_NEED_BIAS - (pooled[one, NEED] - pooled[other, NEED]).square().sum(dim=1)
    return leaning + _log_loss(same, (needs[one] == needs[other]).float()).sum() / math.sqrt(max(len(one), 1))


def _is_code(word: str, clause: MarkedClause) -> bool:
    return any(part.casefold() in word.casefold() for code in clause.codes for part in code.split())


def _log_loss(log_odds: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(log_odds, truth, reduction="none")
