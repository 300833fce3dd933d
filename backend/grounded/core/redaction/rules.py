"""What the rules of masking are made of.

Every pattern starts at a fixed word or at the start of a run, and repeats possessively or within a bound, so that time
grows in step with the text.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

SECRET = "[secret]"
CARD = "[card]"
BANK_ACCOUNT = "[account]"
EMAIL = "[email]"
PHONE = "[phone]"

SPACE = r"[ \t\xa0\u2000-\u200a\u202f\u3000]"
# The next line may be indented, or quoted as in a mail.
LINE_BREAK = rf"(?:{SPACE}*+ \r?\n [ \t>]*+)"
GAP = rf"(?:{LINE_BREAK} | {SPACE}++)"
# What wrapping or pasting leaves inside a value, where one space would part two words.
BREAK = rf"(?:{LINE_BREAK} | {SPACE}{{2,}}+ | \t)"

PASSWORD = r"(?: pass(?:wor[dt]|wd|phrase|code) | kennwort | wachtwoord | contrase[ñn]a | senha | mot[ ]de[ ]passe )"

Rule = Callable[[str], str]


def compiled(pattern: str) -> re.Pattern[str]:
    # ASCII, so that a number ends where Chinese or Japanese text begins.
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE | re.MULTILINE | re.ASCII)


@dataclass(frozen=True)
class PatternRule:
    """Masks the last group that matched, or else the whole match. So the name before a value stays readable."""

    pattern: re.Pattern[str]
    applies: Callable[[str], bool]
    mask: str

    def __call__(self, text: str) -> str:
        return self.pattern.sub(self._replace, text)

    def _replace(self, match: re.Match[str]) -> str:
        group = match.lastindex or 0
        if not self.applies(match[group]):
            return match[0]
        start, end = match.span(group)
        return match.string[match.start() : start] + self.mask + match.string[end : match.end()]
