"""Numbers that belong to a person. A pattern finds what is written like one, and a library says whether it is."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import phonenumbers
from stdnum import iban, luhn
from stdnum.us import ssn

from grounded.core.redaction.rules import BANK_ACCOUNT, BREAK, CARD, GAP, PHONE, SECRET, SPACE, compiled

LABEL_CHARACTERS = 48

_DASH = r"[\u2010-\u2013-]"
_JOIN = rf"(?: {GAP}?+ {_DASH} {GAP}?+ | \. | {GAP} )"
_START = r"(?=[\d(]) (?<![\w+\#]) (?<!\w[.-])"
_GROUP_END = compiled(r"(?<=[a-z\d]) (?!\w | [.:-]\d | -[a-z])")
_NOT_ALPHANUMERIC = compiled(r"[^a-z\d]")
_DATE = compiled(r"\d{4}([./-])\d\d\1\d\d(?!\d) | \d\d?([./-])\d\d?\2\d{4}(?!\d)")
# What stands before a number that is a business's own, or before the rest of an IBAN.
_OTHER_LABEL = compiled(
    rf"""(?: (?<![a-z]) (?: order | invoice | tracking | waybill | parcel | shipment | ticket | case | ref(?:erence)?
        | po | receipt | transaction | serial | sku | part | imei | isbn | error | code | id )
        (?: (?:{GAP}|_)?+ (?:number|no\.?|id|is|was) ){{0,2}} [\s:=\#"']*+
    | (?-i: \b[A-Z]{{2}}\d\d (?:{GAP}[A-Z\d]{{4}}){{0,8}}+ ) {GAP} ) \Z"""
)
# A tenth of all numbers pass the Luhn check, so a card must also have an issuer's prefix and length.
_ISSUED = compiled(
    r"4\d{15} | (?:5\d|2[2-7]|35|6\d)\d{14} | 3[47]\d{13} | 3[068]\d{12} | (?:4\d|6\d|35)\d{17} | 4\d{12}"
)


@dataclass(frozen=True)
class NumberRule:
    """Masks the longest valid number that a match begins with, since another number may follow it in the same run."""

    pattern: re.Pattern[str]
    is_valid: Callable[[str], bool]
    mask: str

    def __call__(self, text: str) -> str:
        kept, copied, position = [], 0, 0
        while match := self.pattern.search(text, position):
            start, end = match.span(match.lastindex or 0)
            position = start + 1
            valid_end = self._valid_end(text, start, end)
            named = match.lastindex is not None
            if valid_end and (named or not _OTHER_LABEL.search(text, max(0, start - LABEL_CHARACTERS), start)):
                kept.append(text[copied:start])
                copied = position = valid_end
        return self.mask.join([*kept, text[copied:]])

    def _valid_end(self, text: str, start: int, end: int) -> int | None:
        ends = (at for at in range(end, start, -1) if _GROUP_END.match(text, at) and self.is_valid(text[start:at]))
        return next(ends, None)


def _compact(value: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", value)


def _is_card(value: str) -> bool:
    digits = _compact(value)
    return bool(_ISSUED.fullmatch(digits) and luhn.is_valid(digits))


def _is_iban(value: str) -> bool:
    return bool(iban.is_valid(_compact(value), check_country=False))


def _is_ssn(value: str) -> bool:
    return bool(ssn.is_valid(_compact(value)))


def _can_be_dialled(number: str, region: str) -> bool:
    """Goes by length alone: a mistyped number, or one in a range that the library does not know, is still private."""
    try:
        parsed = phonenumbers.parse(number, region)
    except phonenumbers.NumberParseException:
        return False
    return phonenumbers.is_possible_number_with_reason(parsed) == phonenumbers.ValidationResult.IS_POSSIBLE


def _is_international(value: str) -> bool:
    digits = _compact(value).removeprefix("00")
    return len(digits) >= 8 and _can_be_dialled(f"+{digits}", "ZZ")


def _is_national(value: str) -> bool:
    """Britain's lengths are those of most countries that dial a leading zero. German numbers run longer, in groups."""
    digits = _compact(value)
    region = "GB" if value == digits else "DE"
    return 10 <= len(digits) <= 12 and not _DATE.match(value) and _can_be_dialled(digits, region)


def _has_digits(least: int) -> Callable[[str], bool]:
    return lambda value: len(_compact(value)) >= least and not _DATE.match(value)


def _rule(pattern: str, is_valid: Callable[[str], bool], mask: str) -> NumberRule:
    return NumberRule(compiled(pattern), is_valid, mask)


_CARD_START = r"(?=[2-6]) (?<![\w+]) (?<![\da-f]{4}-) (?<!\d\.)"
_MORE_DIGITS = rf"(?: (?:{SPACE}?+ \) )?+ (?:{_JOIN}|/)?+ \(?+ \d )"

SECRET_NUMBERS = (
    # Nineteen unbroken digits are far more often an id than a card.
    _rule(
        rf"""{_CARD_START} (?: \d{{13,16}}+ | \d{{4}} {_JOIN} \d{{6}} {_JOIN} \d{{4,5}}+
        | \d{{4}} (?:{_JOIN} \d{{4}}){{2}} {_JOIN} \d{{3,4}}+ (?:{GAP}\d{{3}}\b)? )""",
        _is_card,
        CARD,
    ),
    # Broken anywhere, unless it is part of a list of numbers.
    _rule(
        rf"""{_CARD_START} (?<!\d\s) (?<!\d\r\n) (?=(?:\d[ -]?){{1,15}}{BREAK}\d) (?:\d{_JOIN}?){{13,15}} \d
        (?!{GAP}?\d)""",
        _is_card,
        CARD,
    ),
    # A social security number, by its grouping or its name.
    _rule(rf"{_START} \d{{3}} {_DASH}{GAP}?+ \d\d {_DASH}{GAP}?+ \d{{4}}", _is_ssn, SECRET),
    _rule(
        rf"\b (?:ssn | social{GAP}security) [^\d.]{{1,30}}+ (\d{{3}} {_JOIN}? \d\d {_JOIN}? \d{{4}})",
        _has_digits(9),
        SECRET,
    ),
    # Britain's counterpart.
    _rule(rf"\b (?-i: [A-Z]{{2}} (?:{GAP}\d\d){{3}} {GAP} [A-D] )", bool, SECRET),
    _rule(
        rf"\b (?:national{GAP}insurance | ni{GAP}n(?:o|umber)) [^\d.]{{1,30}}? \b([a-z]{{2}}\d{{6}}[a-d])", bool, SECRET
    ),
)

PRIVATE_NUMBERS = (
    _rule(rf"\b [a-z]{{2}} \d\d (?: (?:{GAP}|-)?+ [a-z\d] ){{11,30}}+", _is_iban, BANK_ACCOUNT),
    _rule(
        rf"""\b (?: (?:account|acct|routing) {GAP} (?:number|no\.?) | bank{GAP}account | routing | sort{GAP}code | bsb )
        (?:{GAP}is)? [\s:\#]++ ( \d {_MORE_DIGITS}{{5,16}}+ )""",
        _has_digits(6),
        BANK_ACCOUNT,
    ),
    # A phone number: international, North American, or national with a leading zero.
    _rule(
        rf"(?<![\w+]) (?: \+{SPACE}?[1-9] | 00[1-9](?=\d{{0,2}}{GAP}) ) {_MORE_DIGITS}{{7,15}}+",
        _is_international,
        PHONE,
    ),
    _rule(
        rf"{_START} (?:1{_JOIN})? (?:\(\d{{3}}\){_JOIN}? | \d{{3}}{_JOIN}) \d{{3}} {_JOIN} \d{{4}}",
        _has_digits(10),
        PHONE,
    ),
    _rule(rf"{_START} (?<!\d[ :/]) \(?0[1-9] {_MORE_DIGITS}{{8,10}}+", _is_national, PHONE),
    # Any other, where the words before it say that it is one.
    _rule(
        rf"""(?<![a-z]) (?: [a-z]{{0,20}}phone | t[eé]l(?:[eé](?:f|ph)on\w{{0,6}})? | mobile | cell | fax | landline
            | whatsapp | sms | call(?:back)? | text | ring | dial | reach(?:ed)? | contact
            | (?:my|our) {GAP} (?:(?:old|new){GAP})? number )
        (?: (?:{GAP}|_)?+ (?:me|us|back|number|no|ist?|est?|was|at|on|to) | {GAP}[a-z]++(?={GAP}(?:on|at)\b) ){{0,4}}
        [\s:=.,?!"'/-]++ ( \(?\d {_MORE_DIGITS}{{6,14}}+ )""",
        lambda value: _has_digits(7)(value) and value.count(".") < 3,
        PHONE,
    ),
)
