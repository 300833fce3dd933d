"""Masking of secrets and contact details, which leaves the rest of a support message as it was.

Every pattern starts at a fixed word or at the start of a run, and repeats possessively or within a bound, so that time
grows in step with the text.
"""

import base64
import binascii
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

SECRET = "[secret]"
CARD = "[card]"
EMAIL = "[email]"
PHONE = "[phone]"

_SECRET_NAME = r"""(?:
    pass(?:word|wd|phrase|code)(?:[_-]?(?:confirm(?:ation)?|hash|\d))? | (?<![a-z])(?:pwd?|pin|otp|cv[vc]2?) | _pass
    | secret | token | dsn | credentials? | session[_-]?id
    | (?:api|access|account|app|auth|client|encryption|licen[cs]e|master|private|secret|sentry|signing)[ _-]?key
)"""
_QUOTED = r"""
    \\"(?P<escaped>[^"\\\n]++)\\" | "(?P<double>(?:[^"\\\n]|\\.)++)" | '(?P<single>[^'\n]++)'
    | `(?P<ticked>[^`\n]++)` | “(?P<curly>[^“”\n]++)”
"""
# A comma or an ampersand ends a value only where another field follows, since passwords hold them too.
_BARE = r"""(?P<bare>(?:[^\s"'`,;&.?)}] | [,;&](?![\w.-]{1,40}=)(?=[^\s"'`]) | [.?)}'](?=[^\s"'`,;.)}]))++)"""
_NOT_IN_A_NUMBER = r"(?<![\w+/=#])(?<!\w[.-])"
_END_OF_A_NUMBER = r"(?!\w|[.:-]\d|-[a-z])"

_PLACEHOLDER = re.compile(
    r"\[(?:secret|card)\].*|<[\w -]*>|\$\{.*|\{\{.*|\$[A-Z_]+|[*•.…]+|(?:process\.env|import\.meta|os\.(?:get)?env).*"
    r"|(?i:true|false|null|none|undefined)"
)
_ORDINARY_VALUE = re.compile(r"v?\d+(?:\.\d+)+|\d{4}-\d\d-\d\d.*|\d+-[a-z]+|[A-Z]+[_-][A-Z_]*\d{0,5}|https?://[^@]*")


def _is_real(value: str) -> bool:
    return _PLACEHOLDER.fullmatch(value) is None


def _is_no_word(value: str) -> bool:
    """Tells "my password is hunter2" from "my password is expired"."""
    if len(value) < 4 or not _is_real(value) or _ORDINARY_VALUE.fullmatch(value):
        return False
    return len(value) >= 24 or re.search(r"\d|[@#$%^&*+=_~]|!\w|[a-z][A-Z].*[a-z][A-Z]", value[:24]) is not None


def _is_long_and_no_word(value: str) -> bool:
    return len(value) >= 16 and _is_no_word(value)


def _is_basic_credentials(value: str) -> bool:
    try:
        decoded = base64.b64decode(value + "==").decode()
    except (binascii.Error, UnicodeDecodeError):
        return False
    return ":" in decoded and decoded.isprintable()


def _digits(value: str) -> list[int]:
    return [int(character) for character in value if character.isdecimal()]


def _passes_luhn(value: str) -> bool:
    digits = _digits(value)[::-1]
    doubled = (sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return (sum(digits[::2]) + sum(doubled)) % 10 == 0


def _has_digits(least: int, most: int) -> Callable[[str], bool]:
    return lambda value: least <= len(_digits(value)) <= most and not _ORDINARY_VALUE.fullmatch(value.replace(".", " "))


@dataclass(frozen=True)
class _Rule:
    """Masks the last group that matched, which leaves the name before a value readable."""

    pattern: re.Pattern[str]
    mask: str
    applies: Callable[[str], bool]

    def apply(self, text: str) -> str:
        return self.pattern.sub(self._replace, text)

    def _replace(self, match: re.Match[str]) -> str:
        group = match.lastindex or 0
        if not self.applies(match[group]):
            return match[0]
        start, end = match.span(group)
        return match.string[match.start() : start] + self.mask + match.string[end : match.end()]


def _rule(pattern: str, applies: Callable[[str], bool] = _is_real, mask: str = SECRET) -> _Rule:
    return _Rule(re.compile(pattern, re.VERBOSE | re.IGNORECASE | re.MULTILINE), mask, applies)


_SECRET_RULES = (
    # Recognised by their form.
    _rule(r"PRIVATE\ KEY(?:\ BLOCK)?----- ((?:(?!-----)[\s\S])++(?=-----END) | (?:(?:\s|\\n)*+[a-z0-9+/=]{20,})++)"),
    _rule(r"(?<![\w-]) (?-i:eyJ)[\w-]{4,}+ \.[\w-]++ (?:\.[\w-]++){0,3}"),
    _rule(
        r"""(?<![\w-]) (?-i:
            (?:sk|rk|gh[pousr]|github_pat|glpat|xox[abeprs]|xapp|sntry[su]|hf|npm|pypi|whsec|shp(?:at|ss)|gst)[_-]
            | AKIA | ASIA | AIza | SG\. | ya29\.
        ) [\w+/=-]{12,}+ (?:\.[\w-]{12,}+)?""",
        _is_long_and_no_word,
    ),
    _rule(r"://([^\s/:@]*+:[^\s/]{1,200} | [\w-]{16,}+)@"),
    _rule(r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]++)"),
    _rule(
        rf"""{_NOT_IN_A_NUMBER.replace("/=#", "")} (?=[2-6])
        (?:\d{{13,19}} | \d{{4}}(?:[\s.-]\d{{4}}){{3}} | \d{{4}}[\s-]\d{{6}}[\s-]\d{{4,5}}) (?!\w|-\w)""",
        _passes_luhn,
        CARD,
    ),
    # Recognised by the header, option or field that carries them.
    _rule(r"""authorization\\?["']?[ ]?[:=][ ]?\\?["']?(?:bearer|basic|token|dsn|api-?key)[ ]++([^\s"'\\,;]++)"""),
    _rule(r"\bbearer[ ]++([\w~+/=-]++(?:\.[\w~+/=-]++)*+)", _is_no_word),
    _rule(r"\bbasic[ ]++([a-z0-9+/]{4,}+=*+)", _is_basic_credentials),
    _rule(r"""\bcookie["']?:[ ]?["']?([\w.-]{1,80}=[^\n"']++)"""),
    _rule(r"""[ ](?:-u|--user)[ =]["']?[^\s:]{1,80}:([^\s"']++)"""),
    _rule(rf"(?<![\w-])--[\w-]{{0,30}}?{_SECRET_NAME}[ ]++(?:{_QUOTED}|{_BARE})", _is_no_word),
    _rule(rf"<(?:\w{{1,30}}:)?\w{{0,30}}?{_SECRET_NAME}>([^<\n]++)(?=</)"),
    _rule(rf"""{_SECRET_NAME}(?:\\?["']\]?)?[ \t]*+(?:=>|:=|[:=])[ \t]*+(?:{_QUOTED})"""),
    _rule(rf"""{_SECRET_NAME}(?:=|[ ]=[ ]|\\?["'][ ]?:[ ]?(?![{{\[]))(?![=>]|\\")["']?{_BARE}"""),
    _rule(rf"^[ \t>*-]*+(?:\w{{1,30}}[ _.-]){{0,3}}{_SECRET_NAME}\**:\**[ \t]*+(\S++)(?=[ \t\r]*+$)"),
    _rule(rf"""(?:key|auth|authorization|signature|sig)["']?[ ]?[:=][ ]?["']?{_BARE}""", _is_long_and_no_word),
    # Recognised in a sentence, where only the look of the value tells.
    _rule(rf"pass(?:word|phrase|code)[ ](?:is|was):?[ ](?:{_QUOTED})"),
    _rule(rf"{_SECRET_NAME}(?:[ ](?:is|was|to)(?:[ ]now)?:?[ ]|[ ]?:)\s{{0,8}}+(?:{_QUOTED}|{_BARE})", _is_no_word),
    _rule(rf"pass(?:word|phrase|code)[ ](?:{_QUOTED}|{_BARE})", lambda value: len(value) >= 6 and _is_no_word(value)),
    _rule(rf"{_SECRET_NAME}[ ](?:{_QUOTED}|{_BARE})", _is_long_and_no_word),
    _rule(r"\bcv[vc]2?(?:[ ]is|:)?[ ](\d{3,4})\b"),
)

_CONTACT_RULES = (
    # Not a package at a version, nor an image for a dense screen.
    _rule(r"(?<![\w.+%-]) [\w.+%-]++ (?:@|%40) (?!\d+\.\d|\dx\.) (?:[\w-]{1,63}\.){1,8} [^\W\d_]{2,24}", mask=EMAIL),
    _rule(r"(?<![\w.+%-]) [\w.+-]{1,64} %40 (?:[\w-]{1,63}\.){1,8} [^\W\d_]{2,24}", mask=EMAIL),
    _rule(r"(?<![\w+]) \+[1-9] (?:[ .()-]{0,2}\d){7,14} (?!\w)", mask=PHONE),
    _rule(
        rf"{_NOT_IN_A_NUMBER} (?:1[ .-])? (?:\(\d{{3}}\)[ ]?|\d{{3}}[ .-]) \d{{3}}[ .-]\d{{4}} {_END_OF_A_NUMBER}",
        mask=PHONE,
    ),
    _rule(
        rf"{_NOT_IN_A_NUMBER} (?<!\d[ :]) \(?0[1-9]\d{{0,3}}\)? (?:[ ]\d{{2,8}}){{1,4}} {_END_OF_A_NUMBER}",
        _has_digits(10, 12),
        PHONE,
    ),
    _rule(
        r"""(?:phone|\btel|mobile|\bcell|\bfax|whatsapp|\b(?:call|text|ring|reach)[ ](?:me|us|back))
        (?:[ _](?:number|no|is|at|on|back)){0,3} [ :=."']{1,4} (\(?\d(?:[ .()-]{0,2}\d){6,14}) (?!\w)""",
        _has_digits(7, 15),
        PHONE,
    ),
)

_SECRET_FIELD = re.compile(rf"(?:{_SECRET_NAME}|authorization|cookie)$", re.VERBOSE | re.IGNORECASE)


def mask_secrets(text: str) -> str:
    """Masks passwords, tokens, keys and card numbers, which are stored nowhere."""
    for rule in _SECRET_RULES:
        text = rule.apply(text)
    return text


def mask_private(text: str) -> str:
    """Masks secrets, and e-mail addresses and phone numbers too."""
    text = mask_secrets(text)
    for rule in _CONTACT_RULES:
        text = rule.apply(text)
    return text


def mask_json(value: Any, mask: Callable[[str], str] = mask_secrets) -> Any:
    """Masks every string in JSON data, and the whole value of a field that is named like a secret."""
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, Mapping):
        return {mask(name): _mask_field(name, item, mask) for name, item in value.items()}
    if isinstance(value, Sequence):
        return [mask_json(item, mask) for item in value]
    if isinstance(value, int) and (masked := mask(str(value))) != str(value):
        return masked
    return value


def _mask_field(name: str, value: Any, mask: Callable[[str], str]) -> Any:
    if _SECRET_FIELD.search(name) and value and value is not True:
        return SECRET
    return mask_json(value, mask)
