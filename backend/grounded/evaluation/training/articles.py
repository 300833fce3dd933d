"""Small collections of sibling articles, each article with the questions that it answers and some that it does not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from grounded.core.markdown.blocks import LIST_MARKER
from grounded.messages import Request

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
    def paragraphs(self) -> list[str]:
        """Each line with the break that follows it. Rows and list items stay together."""
        return [
            line + ("\n" if all(each.startswith("|") or LIST_MARKER.match(each) for each in (line, after)) else "\n\n")
            for line, after in pairwise([*self.lines, ""])
        ]

    @property
    def markdown(self) -> str:
        return f"# {self.title}\n\n{''.join(self.paragraphs)}"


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
