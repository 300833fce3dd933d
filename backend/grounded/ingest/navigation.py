"""Leaves out lists that only lead to other articles: they match many questions and answer none."""

import re
from itertools import groupby

from grounded.text.blocks import LIST_MARKER, Block, blocks

_INNER_LINK = re.compile(r"[*_]*\[[^\[\]]+\]\((?![a-z]+:)[^()]*\)[*_.]*")


def without_navigation(markdown: str) -> str:
    found = list(blocks(markdown))
    kept, done, index = [], 0, 0
    for is_list, run in groupby(found, key=lambda block: block.kind == "item"):
        items = list(run)
        before = found[index - 1] if index else None
        index += len(items)
        if not is_list or not all(_is_link(item, markdown) for item in items):
            continue
        # "You can sign in with:" makes the links the answer.
        if before is None or (before.kind == "paragraph" and markdown.endswith((":", ":**"), 0, before.end)):
            continue
        fills_section = before.kind == "heading" and (index == len(found) or found[index].kind == "heading")
        kept.append(markdown[done : before.start if fills_section and before is not found[0] else items[0].start])
        done = items[-1].end
    return "".join([*kept, markdown[done:]])


def _is_link(item: Block, markdown: str) -> bool:
    marker = LIST_MARKER.match(markdown, item.start)
    return bool(marker and _INNER_LINK.fullmatch(markdown, marker.end(), item.end))
