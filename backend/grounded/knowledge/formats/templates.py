"""Removes what site generators add to Markdown: imports, template markers, call-out fences and attributes."""

import re
from collections.abc import Mapping
from textwrap import dedent

from grounded.knowledge.formats.transcriber import Transcriber, as_label

_IMPORT = re.compile(
    r"""^import[ ](?:[\w\s{},*$]{1,500}?\sfrom\s+)?['"][^'"\n]+['"];?[ \t]*$
      | ^export[ ](?:const|let|function|default)[ ].*(?:\n.+)*""",
    re.MULTILINE | re.VERBOSE,
)
_COMMENT = re.compile(
    r"""<!--((?:(?!<!--).)*?)--> | \{/\*((?:(?!\{/\*).)*?)\*/\}
      | \{%-?\s*comment\s*-?%\}((?:(?!\{%-?\s*comment).)*?)\{%-?\s*endcomment\s*-?%\}
      | \{>>(.{1,2000}?)<<\} | \{\#[ ](.{1,2000}?)[ ]\#\} | (?<!\S)%%(?=[^%]{0,2000}\s)([^%]{1,2000})%%
      | ^\[(?://|comment|_?hidden|todo)\]:[ ]*(?:\#|<>)[ ]+["'(]([^\n]*)["')][ ]*$""",
    re.DOTALL | re.VERBOSE | re.MULTILINE,
)
_MERGE_TAG = re.compile(r"\{\{\s*(?!(?:site|page|include|frontMatter|props|config)\.)[A-Za-z_][\w.]*\s*\}\}")
_OPENING_TAG = re.compile(r"\{%-?\s*(if|for|unless|case)\b")
_MARKER = re.compile(r"\{%(?:(?!\{%).){0,2000}?%\}|(?<!=)\{\{[^{}]{0,500}\}\}", re.DOTALL)
_PAGE_VARIABLE = re.compile(r"\b(?:page|frontMatter|Params)\.(\w+)")
# Only `content` is taken: any other argument may be the caption of what not to do.
_MARKER_TEXT = re.compile(r"""\bcontent=(["'])(\s*+(?:(?!\1)\S)++\s(?:(?!\1).)++)\1""", re.DOTALL)
_TAB = re.compile(r"""\{\{?[%<]-?\s*tab\s+(?:(?:title|name|label|header)=)?(["'])(.+?)\1""")
_ATTRIBUTES = re.compile(r"\{:[^{}\n]{0,300}\}|\\?\{#[\w-]+\}(?=[ \t]*$)", re.MULTILINE)
_CALL_OUT = re.compile(r"^([ \t]*):{3,}[ \t]*(\w*)[ \t]*(.*)$", re.MULTILINE)
_INDENTED_CALL_OUT = re.compile(
    r"^(?:!!!|\?\?\?\+?|===) [\w -]*+(?:\"(.*)\")?[ \t]*\n((?:(?: {4}.*)?\n)*)", re.MULTILINE
)
_ALERT = re.compile(r"^[ \t]*>[ \t]*\[![A-Za-z]+\][ \t]*\n", re.MULTILINE)


def unindent_call_outs(markdown: str) -> str:
    """MkDocs indents the body of a call-out or a tab, which Markdown would take for code."""
    return _INDENTED_CALL_OUT.sub(lambda match: f"{as_label(match[1] or '')}\n\n{dedent(match[2])}", markdown + "\n")


def without_comments(markdown: str, transcriber: Transcriber) -> str:
    return _COMMENT.sub(lambda comment: transcriber.written("comment", comment[comment.lastindex or 0]), markdown)


def without_templating(markdown: str, variables: Mapping[str, str]) -> tuple[str, set[str]]:
    """A marker that names a variable gives way to its prose. Also returns the names that were used so."""
    used: set[str] = set()

    closed = set(re.findall(r"\{%-?\s*end(\w+)", markdown))
    assigned = set(re.findall(r"\{%-?\s*(?:assign|capture|for|set)\s+(\w+)", markdown))

    def fill(marker: re.Match[str]) -> str:
        if _is_talked_about(marker, closed, assigned):
            return marker[0]
        if tab := _TAB.match(marker[0]):
            return f"\n\n{as_label(tab[2])}\n\n"
        names = [name.lower() for name in _PAGE_VARIABLE.findall(marker[0]) if name.lower() in variables]
        used.update(names)
        texts = [variables[name] for name in names] + [text for _, text in _MARKER_TEXT.findall(marker[0])]
        return "".join(f"\n\n{text}\n\n" if marker[0].startswith("{%") else text for text in texts)

    for pattern in (_IMPORT, _ALERT):
        markdown = pattern.sub("", markdown)
    markdown = _ATTRIBUTES.sub("", _MARKER.sub(fill, markdown))
    return _CALL_OUT.sub(_call_out_title, markdown), used


def _is_talked_about(marker: re.Match[str], closed: set[str], assigned: set[str]) -> bool:
    """Among the words of a sentence, a marker that the page's own template cannot fill is the author's example."""
    opening = _OPENING_TAG.match(marker[0])
    is_merge_tag = _MERGE_TAG.fullmatch(marker[0]) and re.findall(r"\w+", marker[0])[0] not in assigned
    before = marker.string[max(marker.start() - 200, 0) : marker.start()].rpartition("\n")[2]
    after = marker.string[marker.end() : marker.end() + 200].partition("\n")[0]
    in_attribute = re.search(r"""(?:\]\(|=["'])[^\s)]*$|=\{""", before)
    in_prose = re.search(r"[^\W\d]{2}", _MARKER.sub("", before + after)) and not in_attribute
    return bool(in_prose and (is_merge_tag or (opening and opening[1] not in closed)))


def _call_out_title(call_out: re.Match[str]) -> str:
    indent, kind, title = call_out[1], call_out[2], call_out[3].strip().removesuffix(":::")
    if title.startswith("[") and title.endswith("]"):
        title = title[1:-1]
    return "" if title.casefold() == kind.casefold() else f"\n{indent}{as_label(title)}\n"
