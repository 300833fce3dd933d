"""An answer in the documents' own words."""

import re
from itertools import pairwise

from grounded.core.markdown.labels import labelled, without_lookalikes
from grounded.core.markdown.markup import followable, named_cells
from grounded.knowledge import Citation

_CELL_BORDER = re.compile(r"(?<!\\)\|")
_TABLE_RULE = re.compile(r"(?=.*\|)[ |:]*-[ |:-]*")
_CODE_OR_LINK = re.compile(
    r"(?P<code>```.*?(?:```|\Z)|`[^`\n]+`)"
    r"|(?P<image>!)?\[(?P<text>[^\[\]]*)\]\((?P<target>(?:[^()\s]|\([^()\s]*\))*)(?: \"[^\"]*\")?\)",
    re.S,
)


def readable(citation: Citation) -> str:
    """The quote as Markdown that stands alone: a table row names its columns, and a link works or is only text."""

    def standing_alone(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        if match["image"]:
            return ""
        address = followable(match["target"], citation.url)
        return f"[{match['text']}]({address})" if address else match["text"]

    text = _CODE_OR_LINK.sub(standing_alone, _with_column_names(citation.quote, citation.columns))
    return without_lookalikes(text).strip() or citation.quote


def quoted(citation: Citation) -> str:
    return labelled(readable(citation), [citation.number])


def _with_column_names(quote: str, header: str) -> str:
    lines = quote.split("\n")
    written = []
    in_code = False
    for line, next_line in pairwise([*lines, ""]):
        in_code ^= line.lstrip().startswith(("```", "~~~"))
        if in_code or "|" not in line:
            written.append(line)
        elif _TABLE_RULE.fullmatch(next_line):
            header = line
        elif _TABLE_RULE.fullmatch(line):
            continue
        elif _is_row(line, header):
            bullet = "- " if len(lines) > 1 else ""
            written.append(bullet + named_cells(_cells(header), _cells(line)))
        else:
            written.append(line)
    return "\n".join(written)


def _is_row(line: str, header: str) -> bool:
    """Only a table whose header has no outer borders has rows without them."""
    borderless = not header.lstrip().startswith("|") and len(_cells(line)) == len(_cells(header))
    return borderless or line.lstrip().startswith("|")


def _cells(row: str) -> list[str]:
    inner = row.strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(inner)]
