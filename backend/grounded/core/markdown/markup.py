"""Markdown as the clean text that a customer reads in an e-mail or hears aloud."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent
from urllib.parse import urljoin, urlsplit

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

LINK_SCHEMES = ("http", "https", "mailto")

# With HTML off, a placeholder such as <project-id> stays text. Indentation in a quote is rarely code.
_parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")


def plain_text(markdown: str, base_url: str | None = None, keep_links: bool = True) -> str:
    """Lists keep their markers and code its lines. A link becomes "text (address)" if it can be followed."""
    return _PlainText(base_url, keep_links).blocks(SyntaxTreeNode(_parser.parse(markdown)), "\n\n")


def followable(target: str, base_url: str | None) -> str | None:
    """The address of a link as seen from outside its document; None when it has none there."""
    try:
        address = urljoin(base_url or "", target)
        return address if urlsplit(address).scheme in LINK_SCHEMES else None
    except ValueError:
        return None


def named_cells(columns: Sequence[str], cells: Sequence[str]) -> str:
    """A table row as "Plan: Starter; Seats: 5"."""
    names = [*columns, *[""] * len(cells)]
    named = [f"{name}: {cell}" if name else cell for name, cell in zip(names, cells, strict=False) if cell]
    ended = [cell if cell.endswith((".", "!", "?")) else f"{cell};" for cell in named[:-1]]
    return " ".join([*ended, *named[-1:]])


@dataclass(frozen=True)
class _PlainText:
    base_url: str | None
    keep_links: bool

    def blocks(self, parent: SyntaxTreeNode, gap: str) -> str:
        return gap.join(filter(None, map(self._block, parent.children)))

    def _block(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "fence":
                return node.content.rstrip("\n")
            case "bullet_list" | "ordered_list":
                return "\n".join(map(self._item, node.children))
            case "table":
                return "\n".join(self._rows(node))
            case "blockquote":
                return self.blocks(node, "\n\n")
        return self._inline(node).strip()

    def _item(self, item: SyntaxTreeNode) -> str:
        marker = f"{item.info}. " if item.info else "- "
        return marker + indent(self.blocks(item, "\n"), " " * len(marker)).lstrip()

    def _rows(self, table: SyntaxTreeNode) -> Iterator[str]:
        columns, *rows = (list(map(self._inline, row.children)) for row in table.walk() if row.type == "tr")
        if not rows:
            yield named_cells([], columns)
        for row in rows:
            yield named_cells(columns, row)

    def _inline(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text" | "code_inline":
                return node.content
            case "softbreak":
                return " "
            case "hardbreak":
                return "\n"
            case "image" | "s":
                # Struck-out text is no longer true, and would read as if it were.
                return ""
        text = "".join(map(self._inline, node.children))
        if node.type == "link":
            return self._link(text, str(node.attrs["href"]))
        if node.markup == "__" and text.isidentifier() and text.islower():
            # Far more often a name such as __init__ than emphasis.
            return f"__{text}__"
        return text

    def _link(self, text: str, target: str) -> str:
        address = followable(target, self.base_url) if self.keep_links else None
        if address is None or address.removeprefix("mailto:") == text:
            return text
        return f"{text} ({address.removeprefix('mailto:')})" if text else address
