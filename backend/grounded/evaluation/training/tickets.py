"""Tickets over a manual, with a judgement on each passage that the search found for them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grounded.core.english.terms import words
from grounded.core.values import id_of
from grounded.evaluation.training.articles import places_in
from grounded.evaluation.training.marked import MarkedMessage, read_marked
from grounded.knowledge import Chunk
from grounded.messages import Label, Request

KEY_CHARACTERS = 8


@dataclass(frozen=True)
class JudgedRequest:
    message: MarkedMessage
    need: int
    passages: Mapping[str, set[int]]
    """By key, best first: the places of the sentences that answer. With none, the passage does not."""

    @property
    def request(self) -> Request:
        """As the product finds it, when it reads the message rightly."""

        def joined(label: Label | None = None, need: int = 0) -> str:
            chosen = (each for each in self.message if each.label is label or (need and each.need == need))
            return " ".join(" ".join(each.text.removeprefix("Subject:") for each in chosen).split())

        context = (joined(Label.TRIED), joined(Label.CONTEXT), joined(need=self.need - 1))
        return Request(text=joined(need=self.need), context=" ".join(filter(None, context)))


def key_of(passage: Chunk) -> str:
    """The public manuals are not ours to copy, so a judgement names its passage by a hash of its words."""
    return id_of(*words(passage.searched_text))[:KEY_CHARACTERS]


def read_tickets(path: Path) -> Iterator[JudgedRequest]:
    messages = read_marked(path)
    for row in read_rows(path.with_suffix(".jsonl")):
        passages = {key: places_in(numbers) for key, numbers in row["passages"].items()}
        yield JudgedRequest(messages[row["message"] - 1], row["need"], passages)


def read_rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
