"""Finds the examples in the folders that `grounded train` is given. `eval/training/README.md` gives their layout."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grounded.evaluation.case_files import read_cases
from grounded.evaluation.cases import Case
from grounded.evaluation.training.articles import Article, read_articles
from grounded.evaluation.training.marked import MarkedMessage, read_marked
from grounded.evaluation.training.tickets import JudgedRequest, read_rows, read_tickets

SET_ASIDE = "set-aside"


@dataclass(frozen=True)
class Folders:
    paths: Sequence[Path]

    def set_aside(self) -> "Folders":
        """What no model is trained on. The gate is fitted on it."""
        return Folders([path / SET_ASIDE for path in self.paths])

    def messages(self) -> list[MarkedMessage]:
        files = (*self._files("messages/*.txt"), *self._files("tickets/*.txt"))
        return [message for path in files for message in read_marked(path)]

    def collections(self) -> Iterator[tuple[str, list[Article]]]:
        """Each with the name of its file."""
        return ((path.stem, articles) for path in self._files("articles/*.txt") for articles in read_articles(path))

    def tickets(self) -> dict[str, list[JudgedRequest]]:
        """By the name of their manual."""
        return {path.stem: list(read_tickets(path)) for path in self._files("tickets/*.txt")}

    def questions(self) -> dict[str, list[Case]]:
        """Everyday questions, by the name of their manual."""
        return {path.stem: read_cases(path) for path in self._files("questions/*.jsonl")}

    def manual(self, name: str) -> dict[str, str]:
        """Markdown by path; empty when no folder has that manual."""
        rows = (row for path in self._files(f"manuals/{name}.jsonl") for row in read_rows(path))
        own = {path.name: path.read_text(encoding="utf-8") for path in self._files(f"manuals/{name}/*")}
        return own | {row["path"]: row["markdown"] for row in rows}

    def passages_with_questions(self) -> Iterator[list[Any]]:
        """The rows of each file. A manual whose tickets are set aside is left out."""
        unseen = self.set_aside().tickets()
        return (read_rows(path) for path in self._files("examples/*.jsonl") if path.stem not in unseen)

    def banking_queries(self) -> dict[str, list[str]]:
        queries = defaultdict(list)
        for path in self._files("banking77-train.csv"):
            with path.open(encoding="utf-8", newline="") as file:
                for row in csv.DictReader(file):
                    queries[row["category"]].append(row["text"].strip())
        return queries

    def _files(self, pattern: str) -> list[Path]:
        return [file for path in self.paths for file in sorted(path.glob(pattern))]
