"""Cuts a model's stream into the units that are shown or dropped whole: sentences, lists, tables and code blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grounded.core.english.yes_no import opening_of
from grounded.core.markdown.sentences import sentence_spans

_THOUGHT = re.compile(r"\A.*</think(?:ing)?>", re.S | re.I)
_UNFINISHED_THOUGHT = re.compile(r"<think(?:ing)?>.*|</?(?:t|th|thi|thin|think\w*)?\Z", re.S | re.I)
_FENCE = re.compile(r"(?P<fence>```++|~~~++).*?\n[ \t]*(?P=fence)[ \t]*(?=\n)", re.S)
_ITEM = re.compile(r"[-*+•] |\d{1,3}[.)] |\|")
_MAY_BECOME_ITEM = re.compile(r"(?:[-*+•]|\d{1,3}[.)]?|`{1,2}|~{1,2})\Z")
_LINE = re.compile(r"^\S.*", re.M)
_STARTS_WITH_WORD = re.compile(r"\s+[^\s\[(【]")
_LABELS = re.compile(r"(?:[ \t]*\[[^\[\]\n]{1,30}\](?![(\w]))+\.?")


@dataclass(frozen=True)
class Segment:
    text: str
    gap: str
    """What separates it from the unit before: a space or an empty line."""


class Splitter:
    """A unit is whole once the next has begun: "7." may yet become "7.2", and "days." may be a thought's last word."""

    def __init__(self) -> None:
        self._held = ""
        self._after_block = False

    def feed(self, text: str) -> Iterator[Segment]:
        # Some models think aloud although told not to, and mark only the end of it.
        self._held = _THOUGHT.sub("", self._held + text)
        while end := _end_of_first_unit(self._visible().lstrip()):
            yield self._take(end)

    def finish(self) -> Iterator[Segment]:
        """For a reply that ended properly. One that broke off may stop in the middle of a sentence."""
        if rest := self._visible().strip():
            yield self._take(len(rest))

    def _visible(self) -> str:
        return _UNFINISHED_THOUGHT.sub("", self._held)

    def _take(self, end: int) -> Segment:
        text = self._held.lstrip()
        on_new_line = "\n" in self._held[: len(self._held) - len(text)]
        is_block = _is_block(text)
        unit = Segment(text[:end].strip(), "\n\n" if on_new_line or is_block or self._after_block else " ")
        self._held, self._after_block = text[end:], is_block
        return unit


def _is_block(text: str) -> bool:
    return text.startswith(("```", "~~~")) or _ITEM.match(text) is not None


def _end_of_first_unit(text: str) -> int | None:
    if _ITEM.match(text):
        return _end_of_list(text)
    if _is_block(text):
        fenced = _FENCE.match(text)
        return fenced.end() if fenced else None
    return _end_of_sentence(text)


def _end_of_list(text: str) -> int | None:
    in_code = False
    for line in _LINE.finditer(text):
        is_fence = line[0].startswith(("```", "~~~"))
        in_code ^= is_fence
        undecided = line.end() == len(text) and _MAY_BECOME_ITEM.match(line[0])
        if not (in_code or is_fence or undecided or _ITEM.match(line[0])):
            return line.start()
    return None


def _end_of_sentence(text: str) -> int | None:
    for _, end in sentence_spans(text):
        # The model's own labels go with the sentence that they follow.
        labels = _LABELS.match(text, end)
        end = labels.end() if labels else end
        opening = opening_of(text[:end])
        # A bare "Yes." waits for the sentence that explains it.
        if _STARTS_WITH_WORD.match(text, end) and not (opening and not opening.rest):
            return end
    return None
