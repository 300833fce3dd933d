"""What secrets and contact details look like, and what only resembles them.

Every pattern starts at a fixed word or at the start of a run, and repeats possessively or within a bound, so that time
grows in step with the text.
"""

import base64
import re
from collections.abc import Callable
from dataclasses import dataclass

SECRET = "[secret]"
CARD = "[card]"
EMAIL = "[email]"
PHONE = "[phone]"

# ASCII, so that a number ends where Chinese or Japanese text begins.
_FLAGS = re.VERBOSE | re.IGNORECASE | re.MULTILINE | re.ASCII

_PASSWORD = r"pass(?:word|wd|phrase|code)"
_NAME = rf"""(?=[_acdelmopst]) (?:
    {_PASSWORD}(?:[_-]?(?:confirm(?:ation)?|hash|\d))? | (?<![a-z])(?:pwd?|pin|otp|cv[vc]2?) | _pass
    | secret | token | dsn | credentials? | session[_-]?id
    | (?:api|access|account|app|auth|client|encryption|licen[cs]e|master|private|secret|sentry|signing)[ _-]?key
    (?:_base)?
)"""
_QUOTED = r"""(?: \\"([^"\\\n]++)\\" | "((?:[^"\\\n]|\\.)++)" | '([^'\n]++)' | `([^`\n]++)` | “([^“”\n]++)” )"""
# Passwords hold punctuation too, so it ends a value only at the end of a word or before another field.
_BARE = r"""(?!') ((?: [^\s"'`,;&.?)}] | [,;&](?![\w.-]{1,40}=)(?=[^\s"'`]) | [.?)}'](?=[^\s"'`,;.)}]) )++)"""
_VALUE = f"(?:{_QUOTED}|{_BARE})"
_CARD_GROUPS = r"\d{4} (?:[\s\xa0.-]\d{4}){3} | \d{4} [\s\xa0-]\d{6} [\s\xa0-]\d{4,5}"
# Nineteen unbroken digits are far more often an id than a card.
_CARD = rf"(?=[2-6]) (?<![\w+]) (?<![\da-f]{{4}}-) (?<!\d\.) (?:\d{{13,16}} | {_CARD_GROUPS}) (?!\w|-\w)"
_PHONE_START = r"(?=[\d(]) (?<![\w+/#]) (?<!\w[.-])"
_PHONE_END = r"(?!\w|[.:-]\d|-[a-z])"

_PLACEHOLDER = re.compile(
    r"\[(?:secret|card)\].*|<[\w -]*>|\$\{.*|\{\{.*|\$[A-Z_]+|\W{1,2}|[*•.]+"
    r"|(?:process\.env|import\.meta|os\.(?:get)?env).*|(?i:true|false|null|none|undefined),?"
)
_DATE = re.compile(r"(?:\d{4}[/-]\d\d[/-]\d\d|\d\d?[/-]\d\d?[/-]\d{4}).*")
_VERSION_CODE_OR_LINK = re.compile(r"v?\d+(?:\.\d+)+|\d+-[a-z]+|[A-Z]+[_-][A-Z_]*\d{0,5}|https?://[^@]*")
_STANDARD = re.compile(r"(?:oauth2|base64|utf-?8|sha-?\d+|[ehr]s\d{3}|2fa)(?:-[a-z]+)?", re.IGNORECASE)
_NOT_IN_WORDS = re.compile(r"\d|[@#$%^&*+=~]|!\w|^[A-Z][a-z]+!|[a-z][A-Z]\w{0,8}[a-z][A-Z]|[A-Za-z]{24}")


def _is_real(value: str) -> bool:
    return not _PLACEHOLDER.fullmatch(value)


def _is_no_word(value: str) -> bool:
    """Tells "my password is hunter2" from "my password is expired"."""
    ordinary = len(value) < 4 or any(kind.fullmatch(value) for kind in (_DATE, _VERSION_CODE_OR_LINK, _STANDARD))
    return _is_real(value) and not ordinary and _NOT_IN_WORDS.search(value) is not None


def _no_word_of(least: int) -> Callable[[str], bool]:
    return lambda value: len(value) >= least and _is_no_word(value)


def _is_basic_credentials(value: str) -> bool:
    try:
        decoded = base64.b64decode(value + "==").decode()
    except ValueError:
        return False
    return ":" in decoded and decoded.isprintable()


def _digits(value: str) -> list[int]:
    return [int(character) for character in value if character.isdecimal()]


def _passes_luhn(value: str) -> bool:
    digits = _digits(value)[::-1]
    doubled = (sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return (sum(digits[::2]) + sum(doubled)) % 10 == 0


@dataclass(frozen=True)
class Rule:
    """Masks the last group that matched, or else the whole match. So the name before a value stays readable."""

    pattern: re.Pattern[str]
    applies: Callable[[str], bool]
    mask: str

    def apply(self, text: str) -> str:
        return self.pattern.sub(self._replace, text)

    def _replace(self, match: re.Match[str]) -> str:
        group = match.lastindex or 0
        if not self.applies(match[group]):
            return match[0]
        start, end = match.span(group)
        return match.string[match.start() : start] + self.mask + match.string[end : match.end()]


def _rule(pattern: str, applies: Callable[[str], bool] = _is_real, mask: str = SECRET) -> Rule:
    return Rule(re.compile(pattern, _FLAGS), applies, mask)


SECRET_NAME = re.compile(_NAME, _FLAGS)
SECRET_FIELD = re.compile(rf"(?:{_NAME}|authorization|cookie)$", _FLAGS)

SECRETS_BY_FORM = (
    # A private key, whole or cut off.
    _rule(r"PRIVATE[ ]KEY(?:[ ]BLOCK)?----- ((?:(?!-----)[\s\S])++(?=-----END) | (?:(?:\s|\\n)*+[a-z\d+/=]{20,})++)"),
    # A JSON web token.
    _rule(r"(?-i:eyJ) (?<![\w-]eyJ) [\w-]{4,}+ \.[\w-]++ (?:\.[\w-]++){0,3}"),
    # A key with its issuer's prefix.
    _rule(
        r"""(?<![\w-]) (?-i:
            (?:sk|rk|gh[pousr]|github_pat|glpat|xox[abeprs]|xapp|sntry[su]|hf|npm|pypi|whsec|shp(?:at|ss)|gst)[_-]
            | A[KS]IA | AIza | SG\. | ya29\.
        ) [\w+/=-]{12,}+ (?:\.[\w-]{12,}+)?""",
        _is_no_word,
    ),
    # Credentials in a URL.
    _rule(r"://([^\s/:@]*+:[^\s/]{1,200} | [\w-]{16,}+)@"),
    _rule(r"(?:slack\.com/services|discord\.com/api/webhooks)/([\w/-]++)"),
    # In a longer run of numbers, a card is looked for at the end and then at the start.
    _rule(rf"{_CARD} (?![ ]\d{{4}})", _passes_luhn, CARD),
    _rule(_CARD, _passes_luhn, CARD),
    # HTTP's own credentials.
    _rule(r"""authorization\\?["']?[ ]?[:=][ ]?\\?["']?(?:bearer|basic|token|dsn|api-?key)[ ]++
        (?!(?:header|token)s?(?![\w-])) ([^\s"'\\,;]++)"""),
    _rule(r"bearer[ ]++([\w~+/=-]++(?:\.[\w~+/=-]++)*+)", lambda value: len(value) >= 16 or _is_no_word(value)),
    _rule(r"basic[ ]++([a-z\d+/]{4,}+=*+)", _is_basic_credentials),
    _rule(r"""cookie["']?:[ ]?["']?([\w.-]{1,80}=[^\n"']++)"""),
    _rule(r"""[ ](?:-u|--user)[ =]["']?[^\s:]{1,80}:([^\s"']++)"""),
    # These words have innocent uses too, so the value must look random.
    _rule(
        rf"""(?:key(?<!public.key)|auth(?:orization)?|sig(?:nature)?)["']?[ ]?[:=][ ]?["']?{_BARE}""", _no_word_of(16)
    ),
)

SECRETS_BY_NAME = (
    # In code and configuration, whatever is assigned to the name.
    _rule(rf"{_NAME}%3D((?:[\w.~+-]|%(?!26))++)"),
    _rule(rf"{_NAME}>([^<>\n]++)(?=</)"),
    _rule(rf"""{_NAME}(?:\\?["']\]?)?[ \t]*+(?:=>|:=|[:=])[ \t]*+{_QUOTED}"""),
    _rule(rf"""{_NAME}(?:=|[ ]=[ ]|\\?["'][ ]?:[ ]?+(?![{{\[]))(?![=>]|\\")(?:["'](?![^"'\n]*+["']))?{_BARE}"""),
    _rule(
        rf"""^[ \t>*-]*+ (?: (?:\w{{1,30}}[ ]){{1,2}}{_PASSWORD} | [\w.-]{{0,60}}{_NAME} )
        \**:\**[ \t]*+ ([^\s"']\S*+) (?=[ \t\r]*+$)"""
    ),
    # In a sentence, where only the look of the value tells.
    _rule(rf"{_PASSWORD}[ ](?:is|was):?[ ]{_QUOTED}"),
    _rule(rf"{_NAME}(?:[ ](?:is|was|to)(?:[ ]now)?:?[ ]|[ ]?[:：])\s{{0,8}}+{_VALUE}", _is_no_word),
    _rule(rf"(?:{_PASSWORD}|--[\w-]{{0,30}}{_NAME})[ ]\(?{_VALUE}", _no_word_of(6)),
    _rule(rf"{_PASSWORD}[ ](?:for|on|i|we)(?:[ ]\S{{1,60}}){{1,4}}?[ ](?:is|was):?[ ]{_VALUE}", _no_word_of(6)),
    _rule(rf"{_NAME}[ ]{_VALUE}", _no_word_of(16)),
    _rule(r"\bcv[vc]2?(?:[ ]is|:)?[ ](\d{3,4})\b"),
)

CONTACT_DETAILS = (
    # The lookahead spares a package at a version, and an image for a dense screen.
    _rule(
        r"""(?u: (?<![\w.+%-]) (?:[\w.+-]|%(?!40))++ (?:'[\w.+-]++)? (?:@|%40) (?!\d+\.\d|\dx\.)
        (?:[\w-]{1,63}\.){1,8} [^\W\d_]{2,24} )""",
        mask=EMAIL,
    ),
    # International, North American, and national with a leading zero.
    _rule(r"(?<![\w+]) (?:\+[1-9] | 00[1-9](?=\d{0,2}[ ])) (?:[ .()\xa0-]{0,2}\d){7,14} (?!\w)", mask=PHONE),
    _rule(rf"{_PHONE_START} (?:1[ .-])? (?:\(\d{{3}}\)[ ]?|\d{{3}}[ .-]) \d{{3}}[ .-]\d{{4}} {_PHONE_END}", mask=PHONE),
    _rule(
        rf"{_PHONE_START} (?<!\d[ :]) \(?0[1-9]\d{{0,3}}\)? (?:[ ]\d{{2,8}}){{1,4}} {_PHONE_END}",
        lambda value: 10 <= len(_digits(value)) <= 12,
        PHONE,
    ),
    # Any other, where the words before it say that it is one.
    _rule(
        r"""\b (?:\w{0,20}phone|tel|mobile|cell|fax|whatsapp|call|text|ring|reach|contact|my[ ]number)
        (?:[ _](?:me|us|back|number|no|is|at|on)){0,3} [ :=."']{1,4} (\(?\d(?:[ ()/-]{0,2}\d){6,14}) (?!\w)""",
        lambda value: not _DATE.fullmatch(value),
        PHONE,
    ),
)
