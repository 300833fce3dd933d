"""Error codes, headers, options and versions: names for which a similar one is not the same one."""

import re

from grounded.core.english.words import rarity

_CODE = r"[A-Za-z]{2,}[-_]?\d{2,}\w*(?:-\d+)*|[A-Z]\d{3,}|[A-Z][A-Z\d]+(?:_[A-Z\d]+)+|0x[\da-fA-F]{4,}"
_NUMBERED = r"(?i:(?:(?<=error\s)|(?<=code\s)|(?<=status\s)|(?<=http\s))\d{3,}|\d{3}(?=\serror))"
_KIND = r"(?:header|flag|option|parameter|setting|variable|attribute|field|command|endpoint)"
_IDENTIFIER = re.compile(
    rf"""`(?P<ticked>[^`\s]{{1,80}})`
    | ["“](?P<named>[^"“”]{{2,40}})["”](?=\s(?:{_KIND}|button|tab|page|menu))
    | (?<![\w/.-])(?:(?P<bare>
        (?:/[\w.-]*\w){{2,}}                           # /api/v2/query
      | [\w-]+=(?![A-Z]+-?\d\d)[\w-]+                  # width=manual, but not code=ERR-4012
      | --[a-z][\w-]+                                  # --dry-run
      | (?i:x(?:-\w+)+) | \w+(?:-\w+)+(?=\sheader\b)   # X-Request-Id
      | [A-Za-z][^\W_]*(?:\.[^\W_]+)*_[\w.]*\w         # invalid_grant
      | (?:\w+\.)*[a-z]{{2,}}[A-Z]\w+                  # maxRetries
      | (?:[A-Za-z]+-)*(?:{_CODE}) | {_NUMBERED}       # ERR-4012
      | v\d+(?:\.\d+)* | \d+(?:\.\d+){{2}}             # v2, 7.2.0
      | (?<=[A-Z]\s)\d+\.\d+ | (?i:(?<=version\s)|(?<=sdk\s))\d+(?:\.\d+)*
      | (?!(?:19|20)\d\d\b)\d{{4,}}(?!\s[a-z]+s\b)     # 9087, but neither a year nor "5000 events"
    ) | (?P<word>[a-z]+)(?=\s{_KIND}\b))(?![\w-]|\.\d)""",
    re.VERBOSE,
)
_CUSTOMERS_OWN = re.compile(
    r"(?<!\S)[\w.+-]+@[\w-]+\.[a-z][\w.]*|https?://\S+|\b\d+(?:\.\d+){3}(?:/\d+)?"
    r"|(?<!error )(?<!code )(?:(?P<hash>(?:for )?#[A-Z]{0,2})|[$€£])\s?\d[\w.,-]*|\[(?:secret|card|email|phone)\]"
    r"|(?<![\w/\\])(?:[A-Z]:\\|~/|(?-i:/(?:home|Users|tmp|mnt|media|Volumes)/))\S+"
    r"|(?P<aside>\b(?:for|on|with|from) (?:my |our )?)?"
    r"\b(?P<label>(?:order|invoice|ticket|case|account|customer|reference|ref|booking|receipt|transaction|policy|card"
    r"|user|project|org|organi[sz]ation|workspace|team|site|phone|ending in)"
    r"(?: (?:number|no\.?|id|is))*):? (?=\S{0,40}[\d_/])\S*\w",
    re.IGNORECASE,
)
_LONG_NUMBER = re.compile(r"\d{4}")


def without_own_details(text: str) -> str:
    """Leaves out the customer's order numbers, addresses and files, which no document could hold.

    "Cancel order 17" is still about an order, and "a refund for order 17" is only about a refund.
    """
    return _CUSTOMERS_OWN.sub(_in_place_of, text)


def without_references(text: str) -> str:
    """Leaves out only long order numbers and their like. Amounts and addresses stay."""

    def shown(detail: re.Match[str]) -> str:
        is_reference = (detail["label"] or detail["hash"]) and _LONG_NUMBER.search(detail[0])
        return _in_place_of(detail) if is_reference else detail[0]

    return _CUSTOMERS_OWN.sub(shown, text)


def _in_place_of(detail: re.Match[str]) -> str:
    return "" if detail["aside"] else detail["label"] or ""


def identifiers_in(text: str) -> list[str]:
    found = (
        match[match.lastgroup or 0]
        for match in _IDENTIFIER.finditer(without_own_details(text))
        # "The traceparent header" names one, and "the first header" does not.
        if not match["word"] or rarity(match["word"]) == 1
    )
    return list(dict.fromkeys(found))


def opens_with_one_like(text: str, code: str) -> bool:
    """Whether it starts with this code, or with one that differs only in its digits."""
    return bool(re.match(r"\W*" + r"\d+".join(map(re.escape, re.split(r"\d+", code))) + r"\b", text))


def holds(text: str, identifier: str) -> bool:
    """`9087` and `ppr 9087` are in "PPR-9087". `7.2` is not in "7.25", nor `X-Debug` in "X-Debug-Request"."""
    version = re.fullmatch(r"v(\d.*)", identifier)
    pieces = re.findall(r"[^\W\d_]+|\d+", version[1] if version else identifier)
    if not pieces:
        return identifier in text
    start = r"(?<!\d)(?<!\d\.)" if pieces[0].isdigit() else r"(?<![^\W_])"
    if version and len(pieces) == 1:
        start = r"(?:v|version )"
    body = r"[\W_]{0,3}".join(pieces)
    return bool(re.search(rf"{start}{body}(?![^\W_]|[-_][^\W_])", text, re.IGNORECASE))
