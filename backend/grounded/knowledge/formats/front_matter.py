"""The settings at the top of an article: its title and address, and sometimes prose that a template shows."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from grounded.knowledge.formats.tidy import normalised

_BLOCK = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_SETTING = re.compile(r"^([\w-]+):[ \t]+(\S.*)$", re.MULTILINE)
_URL_KEYS = ("url", "canonical_url", "canonical", "source_url", "permalink", "slug")
_NOT_PROSE = re.compile(r"title|label|keyword|tags|categor|author|class|date|image|alt$|^(?:id|name|layout)$")
# Three words on a line, or a run of a script that has no spaces.
_PROSE = re.compile(r"[^\s-] +\S+ +\S|[\u0e00-\u0eff\u3040-\u9fff]{6}")


@dataclass(frozen=True)
class FrontMatter:
    title: str | None = None
    url: str | None = None
    prose: dict[str, str] = field(default_factory=dict)
    """Markdown that is worth searching, by name."""
    variables: dict[str, str] = field(default_factory=dict)
    """All that a template could show, by name."""

    @property
    def is_draft(self) -> bool:
        """Site generators build no page from a file with either setting."""
        return (
            self.variables.get("draft", "").lower() == "true" or self.variables.get("published", "").lower() == "false"
        )


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    block = _BLOCK.match(text)
    settings = _settings(block[2], is_toml=block[1] == "+++") if block else None
    if not block or settings is None:
        return FrontMatter(), text
    title = settings.get("title")
    urls = (url for key in _URL_KEYS if isinstance(url := settings.get(key), str) and url.strip())
    variables = {key: _markdown(value) for key, value in settings.items()}
    matter = FrontMatter(
        title=" ".join(title.split()) if isinstance(title, str) else None,
        url=next(urls, None),
        prose={key: text for key, text in variables.items() if _PROSE.search(text) and not _NOT_PROSE.search(key)},
        variables=variables,
    )
    return matter, text[block.end() :]


def _settings(block: str, *, is_toml: bool) -> dict[str, object] | None:
    """None when the block is no front matter, but text between two rules."""
    try:
        # The base loader keeps `title: No` and `title: 1.10` as they were typed.
        parsed = tomllib.loads(block) if is_toml else yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
        # People write `title: Billing: refunds`, which is not YAML.
        parsed = {key: value.strip().strip("\"'") for key, value in _SETTING.findall(block)} or block
    if not block.strip():
        return {}
    # "Refund window: 30 days" between two rules is valid YAML too.
    if not isinstance(parsed, dict) or not any(re.fullmatch(r"[a-z][\w-]*|Title", str(key)) for key in parsed):
        return None
    return {str(key).lower(): _whole(value) if isinstance(value, str) else value for key, value in parsed.items()}


def _whole(text: str) -> str:
    """YAML's escapes can spell a control character, and an emoji as two halves, of which one may be missing."""
    return normalised(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))


def _markdown(value: object) -> str:
    if not isinstance(value, list | dict):
        return str(value).strip()
    texts = list(dict.fromkeys(_texts(value, seen=set())))
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(f"- {' '.join(text.split())}" for text in texts)
    return "\n\n".join(text for text in texts if " " in text or not text.isascii())


def _texts(value: object, seen: set[int]) -> Iterator[str]:
    """Visits each value once, since YAML's aliases can repeat one without end."""
    if id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, str):
        yield value.strip()
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner, seen)
