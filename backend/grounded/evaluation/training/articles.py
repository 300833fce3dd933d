"""Small collections of sibling articles, each article with the questions that it answers and some that it does not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from grounded.core.english.terms import words
from grounded.core.markdown.blocks import LIST_MARKER
from grounded.knowledge import without_markup
from grounded.messages import Request
from grounded.verdict import SplitPassage

_NUMBERS = re.compile(r"(\d+)(?:-(\d+))?")


@dataclass
class Article:
    title: str
    lines: list[str] = field(default_factory=list)
    answers: list[tuple[Request, set[int]]] = field(default_factory=list)
    """Each question, with the places of the lines that answer it."""
    near_misses: list[Request] = field(default_factory=list)
    intents: list[str] = field(default_factory=list)
    """Of BANKING77: its own, then the others that it also answers."""

    @property
    def markdown(self) -> str:
        """Rows and list items stay together, and any other line is a paragraph."""
        return f"# {self.title}\n\n" + "".join(
            line + ("\n" if all(each.startswith("|") or LIST_MARKER.match(each) for each in (line, after)) else "\n\n")
            for line, after in pairwise([*self.lines, ""])
        )

    def quoted(self, passage: SplitPassage, lines: set[int]) -> set[int]:
        """The places of those of a passage's sentences that stand in these lines."""
        answering = [_plain(line) for place, line in enumerate(self.lines) if place in lines]
        sentences = (_plain(quotable.text) for quotable in passage.quotables)
        return {place for place, sentence in enumerate(sentences) if any(sentence in line for line in answering)}

    def is_apart_from(self, other: "Article") -> bool:
        """Whether the other answers none of this one's requests."""
        return other is not self and not set(self.intents[:1]) & set(other.intents)


def read_articles(path: Path) -> Iterator[list[Article]]:
    """Yields each collection."""
    for collection in re.split(r"(?m)^== .*\n", path.read_text(encoding="utf-8"))[1:]:
        articles: list[Article] = []
        for line in filter(str.strip, collection.splitlines()):
            match line[:2], line[2:]:
                case "# ", title:
                    articles.append(Article(title))
                case "? ", rest:
                    numbers, _, question = rest.partition(" | ")
                    articles[-1].answers.append((_request(question), places_in(numbers)))
                case "! ", question:
                    articles[-1].near_misses.append(_request(question))
                case "@ ", intents:
                    articles[-1].intents = intents.replace("|", " ").split()
                case _:
                    articles[-1].lines.append(line)
        yield articles


def places_in(numbers: str) -> set[int]:
    """From 0, for numbers such as `1,3-5`, which count from 1."""
    return {place for first, last in _NUMBERS.findall(numbers) for place in range(int(first) - 1, int(last or first))}


def _request(question: str) -> Request:
    text, _, context = question.replace("\\n", "\n").partition(" << ")
    return Request(text=text, context=context)


def _plain(text: str) -> str:
    return f" {' '.join(words(without_markup(text)))} "
