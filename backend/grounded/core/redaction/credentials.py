"""Passwords, tokens and keys, known by their own form or by the name before them."""

import base64
from collections.abc import Callable

from grounded.core.redaction.looks import could_be_password, is_no_word, is_random, is_real, is_surely_password
from grounded.core.redaction.rules import BREAK, GAP, PASSWORD, SECRET, SPACE, PatternRule, compiled

_PASSWORD = rf"(?: {PASSWORD} | (?<![a-z])p/?wd? )"
_NAME = rf"""(?=[_acdeklmoprstw]) (?:
    {_PASSWORD}(?:[_-]?(?:confirm(?:ation)?|hash|\d))? | (?<![a-z])(?:pin|otp|cv[vc]2?) | _pass
    | secret | token | dsn | credentials? | session[_-]?id
    | (?: api | access | account | activation | app | auth | client | encryption | licen[cs]e | master | private
        | product | recovery | secret | sentry | setup | signing ) (?:{GAP}|[_-])?+ key (?:_base)?
)"""
_QUOTED = r"""(?: \\"([^"\\\n]++)\\" | "((?:[^"\\\n]|\\.)++)" | '([^'\n]++)' | `([^`\n]++)` | “([^“”\n]++)” )"""
# Passwords hold punctuation too, so it ends a value only at the end of a word or before another field.
_BARE = r"""(?!') ((?: [^\s"'`,;&.?)}\xa0] | [,;&](?![\w.-]{1,40}=)(?=[^\s"'`]) | [.?)}'](?=[^\s"'`,;.)}]) )++)"""
_VALUE = f"(?:{_QUOTED}|{_BARE})"
_IS = rf"(?:is|was|reads|ist|est?|will{GAP}be) (?:{GAP}(?:now|still))? :?+ {GAP}"
# What may stand between a name and "is", as in "the password for my account is". A new clause may not.
_WHICH_ONE = rf"""(?: ,?{GAP} (?:for|on|to|of|in|i|we|you|they|he|she|that|which)
    (?: {GAP} (?!(?:and|but|so|because|error|code|id|version|name)\b) [^\s,?]{{1,60}}+(?<!\.) ){{0,6}}? ,? )"""


def _at_least(length: int, looks: Callable[[str], bool] = is_no_word) -> Callable[[str], bool]:
    """Whatever wrapped the value is no part of it."""
    return lambda value: len(whole := "".join(value.split())) >= length and looks(whole)


def _is_grouped_key(value: str) -> bool:
    """Four words of four letters would each have a vowel, and no digit."""
    return any(not group.isalpha() or set(group.lower()).isdisjoint("aeiouy") for group in value.split())


def _is_basic_credentials(value: str) -> bool:
    try:
        decoded = base64.b64decode(value + "==").decode()
    except ValueError:
        return False
    return ":" in decoded and decoded.isprintable()


def _rule(pattern: str, applies: Callable[[str], bool] = is_real) -> PatternRule:
    return PatternRule(compiled(pattern), applies, SECRET)


SECRET_NAME = compiled(_NAME)
SECRET_FIELD = compiled(rf"(?:{_NAME}|authorization|cookie)$")

BY_FORM = (
    # A private key, whole or cut off.
    _rule(r"PRIVATE[ ]KEY(?:[ ]BLOCK)?----- ((?:(?!-----)[\s\S])++(?=-----END) | (?:(?:\s|\\n)*+[a-z\d+/=]{20,})++)"),
    # A JSON web token.
    _rule(rf"(?-i:eyJ) (?<![\w-]eyJ) [\w-]++ (?:{BREAK}[\w-]*+)? \.{BREAK}?[\w-]++ (?:\.[\w-]++){{0,3}}"),
    # A key with its issuer's prefix.
    _rule(
        rf"""(?<![\w-]) (?-i:
            (?:sk|rk|gh[pousr]|github_pat|glpat|xox[abeprs]|xapp|sntry[su]|hf|npm|pypi|whsec|shp(?:at|ss)|gst)[_-]
            | A[KS]IA | AIza | SG\. | ya29\.
        ) (?:{BREAK}?+[\w+/=-]){{12}} [\w+/=-]*+ (?:\.[\w-]{{12,}}+)?""",
        _at_least(12),
    ),
    # Credentials in a URL.
    _rule(r"://([^\s/:@]*+:[^\s/]{1,200} | [\w-]{16,}+)@"),
    _rule(r"(?:slack\.com/services|discord\.com/api/webhooks)/([\w/-]++)"),
    # HTTP's own credentials.
    _rule(rf"""authorization\\?["']?[ ]?[:=]{GAP}?\\?["']?(?:bearer|basic|token|dsn|api-?key){GAP}
        (?!(?:header|token)s?(?![\w-])) ([^\s"'\\,;]++)"""),
    _rule(rf"bearer{GAP}([\w~+/=-]++(?:\.[\w~+/=-]++)*+)", lambda value: len(value) >= 16 or is_no_word(value)),
    _rule(rf"basic{GAP}([a-z\d+/]{{4,}}+=*+)", _is_basic_credentials),
    _rule(r"""cookie["']?:[ ]?["']?([\w.-]{1,80}=[^\n"']++)"""),
    # A command's options.
    _rule(r"""[ ](?:-u|--user)[ =]["']?[^\s:]{1,80}:([^\s"']++)"""),
    _rule(r"""\b(?:mysql|mariadb)\w{0,8} [^\n]{0,100}? [ ](?-i:-p)([^\s"']++)"""),
    # These words have innocent uses too, so the value must look random.
    _rule(
        rf"""(?:key(?<!public.key)|auth(?:orization)?|sig(?:nature)?)["']?[ ]?[:=]{GAP}?["']?{_BARE}""", _at_least(16)
    ),
    _rule(rf"\bpass :{GAP}?+ {_VALUE}", could_be_password),
    # A name and its password.
    _rule(rf"(?<=\w){GAP}/{GAP}{_BARE}", is_surely_password),
    _rule(rf"(?<![\w.@-]) (?-i:[a-z][a-z\d._@-]*+ {GAP}/{GAP} (?=[A-Z][a-z]{{3}})) {_BARE}", could_be_password),
    _rule(
        rf"""\b(?:(?:log|sign)[ ]?in|user(?:name)?|cred(?:ential)?s) (?::|{GAP}(?:is|are|as):?) {GAP}
        [\w.@+-]++ {GAP}?[:/]{GAP}? {_BARE}""",
        could_be_password,
    ),
    # A short code.
    _rule(
        rf"""\b (?: (?-i:PIN) | otp | cv[vc]2?
        | (?:verification|security|one[ -]time|2fa|mfa|authenticat(?:ion|or)|backup|recovery|sms|door) {GAP} code )
        (?:{_WHICH_ONE}? {GAP}{_IS} | :?{GAP})
        (?=[\w-]{{0,20}}\d) (\d{{3,5}}{GAP}\d{{3,5}}\b | [\w-]{{3,}}+) (?!\.\d)""",
        lambda value: "".join(value.split()).isdecimal() or _at_least(6)(value),
    ),
)

BY_NAME = (
    # In code and configuration, whatever is assigned to the name.
    _rule(rf"{_NAME}>([^<>\n]++)(?=</)"),
    _rule(rf"""{_NAME}["']{GAP}value={_QUOTED}"""),
    _rule(rf"""{_NAME}(?:\\?["']\]?)?{SPACE}*+(?:=>|:=|[:=]){GAP}?+{_QUOTED}"""),
    _rule(rf"""{_NAME} (?:= | {SPACE}++={SPACE}++ | \\?["'][ ]?:{SPACE}*+(?![{{\[])) (?![=>]|\\")
        (?:["'](?![^"'\n]*+["']))? {_BARE}"""),
    _rule(
        rf"""^[ \t>*-]*+ (?: (?:\w{{1,30}}[ ]){{1,2}}{_PASSWORD} | [\w.-]{{0,60}}{_NAME} )
        \**:\**{SPACE}*+ ([^\s"']\S*+) (?=[ \t\r]*+$)"""
    ),
    # In a sentence, where only the look of the value tells.
    _rule(rf"{_PASSWORD}{GAP}{_IS}{_QUOTED}"),
    _rule(rf"\b(?:the|my|our|your){GAP}{_PASSWORD}{GAP}{_QUOTED}"),
    _rule(rf"{_NAME} (?: {GAP}(?:{_IS}|to:?{GAP}) | {GAP}?+[:：=]\s*+ ) {_VALUE}", is_no_word),
    _rule(rf"{_PASSWORD} {GAP}from{GAP} {_VALUE} (?={GAP}to{GAP})", is_no_word),
    _rule(rf"{_PASSWORD} {GAP}from{GAP}\S++{GAP}to{GAP} {_VALUE}", is_no_word),
    _rule(rf"(?:{_PASSWORD}|--[\w-]{{0,30}}{_NAME}) (?:'s|{GAP}[-–])? {GAP}\(?{_VALUE}", _at_least(6)),
    _rule(rf"{_PASSWORD} {_WHICH_ONE} {GAP}{_IS}{_VALUE}", _at_least(6)),
    # Shown in groups of four, to be typed.
    _rule(
        rf"{_NAME} {_WHICH_ONE}? (?:{GAP}{_IS}|:{GAP}) ([a-z\d]{{4}} (?:{GAP}[a-z\d]{{4}}\b){{3,7}})", _is_grouped_key
    ),
    _rule(rf"{_NAME}{GAP}\(?{_VALUE}", _at_least(16, is_random)),
)

_REST = compiled(rf"{BREAK} ([\w+/!@\#$%^&*~-]++ (?:\.[\w-]++)*+ =*+) (?![\w:])")


def mask_wrapped_rests(text: str) -> str:
    """A secret goes on after a line wrap, a tab or two spaces, for as long as what follows looks like one."""
    first, *afters = text.split(SECRET)
    return SECRET.join([first, *map(_without_rest, afters)])


def _without_rest(after: str) -> str:
    end = 0
    while (rest := _REST.match(after, end)) and "." not in rest[1][:8] and is_random(rest[1]):
        end = rest.end()
    return after[end:]
