"""Leaves out lists that only lead to other articles: they match many questions and answer none."""

import re
from collections.abc import Sequence
from itertools import groupby
from statistics import mean

from grounded.core.markdown.blocks import LIST_MARKER, Block, blocks

_LINK = re.compile(r"[*_]*\[(?P<label>[^\[\]]+)\]\((?P<target>(?P<scheme>[a-z]+:)?[^()]*)\)[*_.]*")
_SIGNPOST = re.compile(
    r"related|see also|next|further|more|contents|articles|links|guides|in this section", re.IGNORECASE
)
# "Security key" names a thing, and a list of such can be an answer. Longer labels are the titles of articles.
LONGEST_NAME = 4


def without_navigation(markdown: str, site: str = "") -> str:
    """Links lead to other articles if they are relative, or start with `site`."""
    found = list(blocks(markdown))
    kept, done, index = [], 0, 0
    for is_list, run in groupby(found, key=lambda block: block.kind == "item"):
        items = list(run)
        before = found[index - 1] if index else None
        index += len(items)
        if is_list and before and _is_navigation(items, before, markdown, site):
            fills_section = before.kind == "heading" and (index == len(found) or found[index].kind == "heading")
            kept.append(markdown[done : before.start if fills_section and before is not found[0] else items[0].start])
            done = items[-1].end
    return "".join([*kept, markdown[done:]])


def _is_navigation(items: Sequence[Block], before: Block, markdown: str, site: str) -> bool:
    links = [link for item in items if (link := _inner_link(item, markdown, site))]
    lead_in = markdown[before.start : before.end]
    if len(links) < len(items):
        return False
    if len(lead_in.split()) <= 5 and _SIGNPOST.search(lead_in):
        return True
    if lead_in.endswith((":", ":**")):
        return False
    are_titles = mean(len(link["label"].split()) for link in links) > LONGEST_NAME
    return are_titles or any(link["label"].endswith("?") or link["target"].startswith("#") for link in links)


def _inner_link(item: Block, markdown: str, site: str) -> re.Match[str] | None:
    marker = LIST_MARKER.match(markdown, item.start)
    link = _LINK.fullmatch(markdown, marker.end(), item.end) if marker else None
    return link if link and (not link["scheme"] or (site and link["target"].startswith(site))) else None
