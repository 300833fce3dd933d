"""Reads reStructuredText, with Sphinx's additions, by way of HTML."""

import io
import re
from typing import Any, ClassVar

from docutils import nodes
from docutils.core import publish_doctree, publish_from_doctree
from docutils.parsers.rst import Directive, directives, languages

from grounded.knowledge.formats.html import markdown_of, parse_html
from grounded.knowledge.formats.tidy import normalised, opening_heading, tidied
from grounded.knowledge.formats.transcriber import Appearance, Transcriber, as_label
from grounded.knowledge.types import Extract

_SETTINGS = {
    # A document may name any file or address for inclusion.
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "_disable_config": True,
    "halt_level": 5,
    "line_length_limit": 1_000_000,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "trim_footnote_reference_space": True,
    "initial_header_level": 1,
    "embed_stylesheet": False,
    "syntax_highlight": "none",
}
_DIRECTIVE = re.compile(r"^[ \t]*\.\. +([\w:-]+?)::", re.MULTILINE)
_ROLE = re.compile(r":([\w:.+-]+):`[~!]?(.+?)(?:(?<!\s)\s*<[^<>]*>)?`", re.DOTALL)
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_STRIKING_ROLES = ("del", "strike", "strikethrough")
_CODE = ("code-block", "sourcecode")
_UNSHOWN = ("toctree", "index", "highlight", "tabularcolumns", "currentmodule", "sectionauthor")
_VERSIONS = {"versionadded": "Added in", "versionchanged": "Changed in", "deprecated": "Deprecated since"}


def read_rst(source: str) -> Extract:
    source, transcriber = normalised(source), Transcriber()
    known = set(languages.get_language("en").directives).difference(_CODE)
    for name in {name.lower() for name in _DIRECTIVE.findall(source)} - known:
        directives.register_directive(name, _SphinxDirective)
    settings = _SETTINGS | {"warning_stream": io.StringIO()}
    document = publish_doctree(source, settings_overrides=settings)
    _keep_what_is_shown(document, transcriber)
    html = publish_from_doctree(document, writer="html5", settings_overrides=settings | {"report_level": 5})
    page = parse_html(html.decode())
    text = tidied(normalised(markdown_of(page.body or page, transcriber)))
    return transcriber.finished(Extract(text=text, title=opening_heading(text)))


def _keep_what_is_shown(document: nodes.document, transcriber: Transcriber) -> None:
    if document.children and isinstance(document[0], nodes.field_list):  # Settings for Sphinx
        del document[0]
    for problem in list(document.findall(nodes.problematic)):
        role = _ROLE.fullmatch(problem.astext())
        if not role:
            transcriber.leave_out("unknown", problem.astext())
        look: Appearance | None = "struck" if role and role[1] in _STRIKING_ROLES else None
        problem.parent.replace(problem, nodes.Text(transcriber.written(look, role[2] if role else problem.astext())))
    for node in list(document.findall(nodes.Element)):
        if isinstance(node, nodes.comment):
            transcriber.leave_out("comment", node.astext())
        elif isinstance(node, nodes.system_message):
            for unparsed in node.findall(nodes.literal_block) if node["level"] > 2 or "disabled" in str(node) else ():
                transcriber.leave_out("unknown", unparsed.astext())
        elif not isinstance(node, nodes.image) and "contents" not in node["classes"]:
            continue
        node.parent.remove(node)


class _SphinxDirective(Directive):
    """Any directive that Docutils lacks. Most show their argument as a title, and their content below it."""

    has_content = True
    option_spec: ClassVar[dict[str, Any] | None] = None

    def run(self) -> list[nodes.Node]:
        name = self.name.lower()
        argument = self.block_text.partition("\n")[0].partition("::")[2].strip()
        content = self.content[1:] if argument else self.content
        while content and _OPTION.match(content[0]):
            content = content[1:]
        if name in _UNSHOWN:
            return []
        if name in _CODE:
            return [nodes.literal_block(text="\n".join(content).strip("\n"))]
        # A build is taken to be for the web, with no tags of its own.
        if name == "todo" or (name == "only" and not re.search(r"\b(?:html|not)\b", argument)):
            return [nodes.comment(text="\n".join(self.content))]
        if name == "literalinclude" or name.startswith("auto"):
            return [self.reporter.error("It comes from another file.", nodes.literal_block(text=self.block_text))]
        shown = nodes.container()
        if name in ("seealso", "only", "ifconfig"):
            content = self.content if name == "seealso" else content
        elif argument:
            shown += nodes.paragraph(text=as_label(f"{_VERSIONS.get(name, '')} {argument}"))
        self.state.nested_parse(content, self.content_offset, shown)
        return [shown]
