"""Error codes, headers, options and versions: names for which a similar one is not the same one."""

import re

_CODE = r"[A-Za-z]{2,}[-_]?\d{2,}\w*|[A-Z]\d{3,}|[A-Z][A-Z\d]+(?:_[A-Z\d]+)+|0x[\da-fA-F]{4,}"
_NUMBERED = r"(?i:(?:(?<=error )|(?<=code )|(?<=status )|(?<=http ))\d{3,})"
_ERROR_CODE = re.compile(rf"(?<![\w-])(?:{_CODE}|{_NUMBERED})(?![\w-])")
_KIND = r"(?:header|flag|option|parameter|setting|variable|attribute|field|command|endpoint)"
_IDENTIFIER = re.compile(
    rf"""`(?P<ticked>[^`\s]+)`
    | ["“](?P<named>[^"“”]{{2,40}})["”](?=\ (?:{_KIND}|button|tab|page|menu))
    | (?<![\w/.-])(?P<bare>
        (?:/[\w.-]*\w){{2,}}                          # /api/v2/query
      | [\w-]+=[\w-]+                                 # width=manual
      | --[a-z][\w-]+                                 # --dry-run
      | (?i:x(?:-\w+)+) | \w+(?:-\w+)+(?=\ {_KIND}\b) # X-Request-Id
      | [A-Za-z][\w.]*_[\w.]*\w                       # invalid_grant
      | (?:\w+\.)*[a-z]{{2,}}(?:[A-Z]\w+)+            # maxRetries
      | (?:[A-Za-z]+-)*(?:{_CODE}) | {_NUMBERED}      # ERR-4012
      | v\d+(?:\.\d+)* | \d+(?:\.\d+){{2}} | (?i:(?<=version\ )|(?<=sdk\ ))\d+(?:\.\d+)*
      | (?!(?:19|20)\d\d\b)\d{{4,}}(?!\ [a-z]+s\b)    # 9087, but neither a year nor "5000 events"
    )(?![\w-]|\.\d)""",
    re.VERBOSE,
)
_CUSTOMERS_OWN = re.compile(
    r"\S+@\S+|https?://\S+|\b\d+(?:\.\d+){3}(?:/\d+)?|[#$€£]\s?[\w.,-]+"
    r"|\b(?:order|invoice|ticket|case|account|customer|reference|ref|booking|receipt|transaction|policy|card|user"
    r"|project|org|organi[sz]ation|workspace|team|site|phone|ending in|named|called)"
    r"(?: (?:number|no\.?|id|is))*:? (?=\S*[\d_])\S+|\b(?:like|such as|e\.g\.) \S+",
    re.IGNORECASE,
)


def without_own_details(text: str) -> str:
    """Leaves out the customer's order numbers, addresses and examples, which no document could hold."""
    return _CUSTOMERS_OWN.sub(_label_only, text)


def _label_only(detail: re.Match[str]) -> str:
    label, _, value = detail[0].rpartition(" ")
    return detail[0] if label and value.strip(".,?!").isalpha() else label


def identifiers_in(text: str) -> list[str]:
    found = (match[match.lastgroup or 0] for match in _IDENTIFIER.finditer(without_own_details(text)))
    return list(dict.fromkeys(found))


def error_codes_in(text: str) -> list[str]:
    """The identifiers of a log or a story that name a fault, and so may be what "this" stands for."""
    return list(dict.fromkeys(_ERROR_CODE.findall(without_own_details(text))))


def holds(text: str, identifier: str) -> bool:
    """`9087` and `ppr 9087` are in "PPR-9087". `7.2` is not in "7.25", nor `X-Debug` in "X-Debug-Request"."""
    pieces = re.findall(r"[^\W\d_]+|\d+", re.sub(r"^v(?=\d)", "", identifier))
    if not pieces:
        return identifier in text
    start = r"(?<!\d)(?<!\d\.)" if pieces[0].isdigit() else r"(?<![^\W_])"
    body = r"[\W_]{0,3}".join(pieces)
    if identifier.startswith("v") and len(pieces) == 1 and pieces[0].isdigit():
        body = rf"(?:(?<=v)|(?<=version )){body}"
    return bool(re.search(rf"{start}{body}(?![^\W_]|[-_][^\W_])", text, re.IGNORECASE))
