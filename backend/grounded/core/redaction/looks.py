"""What tells a secret from the words, codes and versions that may stand in its place."""

import re

_PLACEHOLDER = re.compile(
    r"\[(?:secret|card)\].*|<[\w -]*>|\$\{.*|\{\{.*|\$[A-Z_]+|\W{1,2}|[*•.]+"
    r"|(?:process\.env|import\.meta|os\.(?:get)?env).*|(?i:true|false|null|none|undefined),?"
)
_ORDINARY = re.compile(
    r"""(?:\d{4}[/-]\d\d[/-]\d\d | \d\d?[/-]\d\d?[/-]\d{4}).*               # a date
    | (?:[A-Za-z@/-]*+[@=]{0,2})\d++(?:\.\d++)++(?:[-+]?[a-z][\w.]*+)?        # a version
    | \d++-[a-z]++ | \d\d?-\d{1,3} | \d{1,3}[+%]                              # a measure
    | [A-Z]++[_-][A-Z_]*+\d{0,8} | [A-Z]{1,8}\d{3,7}[EIW]? | 0x[\da-fA-F]++   # an error code
    | https?://[^@]*+ | \[(?:email|phone|account)\]
    | (?i:(?:oauth2|base64|utf-?8|sha-?\d+|[ehr]s\d{3}|2fa|ed25519|x509|pkcs\#?\d+|aes-?\d+
        |argon2i?d?|pbkdf2)(?:-[a-z]++)?)""",
    re.VERBOSE,
)
_NOT_IN_WORDS = re.compile(r"\d|[@#$%^&*+=~]|!\w|^[A-Z][a-z]+!|[a-z][A-Z]\w{0,8}[a-z][A-Z]|[A-Za-z]{24}")
# Addresses, paths, file names and code.
_STRUCTURED = re.compile(r"[/\\=:<>()\[\]{}]|\.[a-z]{2,}$|^[#$%-]|%[\dA-F]{2}|_[a-z\d]+_")
_LETTERS_AND_DIGITS = re.compile(r"(?=.*\d)(?=.*[a-z]).{6,40}")
# As routers and devices have them printed. An error code turns from letters to digits once.
_RANDOM_CAPITALS = re.compile(r"(?=.*\d[A-Z]++\d++[A-Z])[A-Z\d]{8,20}")
_KEY = re.compile(r"(?=\D*+\d)(?!.*/[a-z]{3,}/)[A-Za-z\d][\w+/~-]{11,200}+=*+")
_SYMBOL = re.compile(r"[@#$%^&*]|!.|\d!")
_RANDOM = re.compile(r"\d[A-Za-z]{1,6}\d|[A-Za-z]\d{1,6}[A-Za-z]|(?:[a-z][A-Z]){2}")


def is_real(value: str) -> bool:
    return not _PLACEHOLDER.fullmatch(value)


def is_no_word(value: str) -> bool:
    """Tells "my password is hunter2" from "my password is expired"."""
    return len(value) >= 4 and is_real(value) and not _ORDINARY.fullmatch(value) and bool(_NOT_IN_WORDS.search(value))


def is_random(value: str) -> bool:
    """Letters and digits, or the two cases, take turns in it, as they do in few names and codes."""
    return is_no_word(value) and bool(_RANDOM.search(value))


def could_be_password(value: str) -> bool:
    """So could the name of a product, such as Office365."""
    return (
        len(value) <= 40
        and bool(_LETTERS_AND_DIGITS.fullmatch(value) or _RANDOM_CAPITALS.fullmatch(value))
        and is_no_word(value)
        and not _STRUCTURED.search(value)
    )


def is_surely_password(value: str) -> bool:
    return could_be_password(value) and bool(_SYMBOL.search(value))


def could_be_key(value: str) -> bool:
    return bool(_KEY.fullmatch(value)) and is_random(value)


def is_surely_key(value: str) -> bool:
    """It may also be an id, which only the words before it can tell."""
    return len(value) >= 16 and could_be_key(value) and len(_RANDOM.findall(value)) >= 2
