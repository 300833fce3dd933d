"""Finds the encoding of a text file."""

import codecs
import re
from contextlib import suppress

import charset_normalizer

from grounded.knowledge.types import UnreadableError

SAMPLE = 100_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
_KANA = re.compile("[\u3041-\u30ff]")
_TWO_KANJI = re.compile("[\u4e00-\u9fff]{2}")
_OTHER_SCRIPTS = ["cp932", "cp1251", "gb18030", "big5", "cp949", "euc_jp", "koi8_r", "cp1253", "cp1255", "cp1256"]
BINARY = "This is a binary file, not text. Check that its name ends in the right extension."


def decoded(data: bytes, declared: str | None = None) -> str:
    """`declared` is what a page or a mail says of itself, which is believed after a mark and valid UTF-8."""
    text = data.decode(_encoding_of(data, declared), errors="replace").rstrip("\0\x1a")
    sample = text[:SAMPLE]
    if len(_CONTROL.findall(sample)) > max(1, len(sample) // 50):
        raise UnreadableError(BINARY)
    return text


def _encoding_of(data: bytes, declared: str | None) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if wide := _unmarked_utf16(data[:SAMPLE]):
        return wide
    if _is_utf8(data) and not (declared and data.isascii()):
        return "utf-8"
    with suppress(LookupError, ValueError):
        if declared and (name := codecs.lookup(declared).name) and not name.startswith("utf"):
            b"a".decode(name)
            # Text that calls itself Latin-1 or Shift-JIS is nearly always in Windows' wider form of it.
            return {"iso8859-1": "cp1252", "ascii": "cp1252", "shift_jis": "cp932"}.get(name, name)
    return "utf-8" if data.isascii() else _legacy_encoding(data[:SAMPLE])


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 40 and min(even, odd) < max(even, odd) / 4 and b"\0\0\0" not in data:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_utf8(data: bytes) -> bool:
    """A stray byte, as from a paste or a cut-off end, does not make the rest another encoding."""
    text = data.decode(errors="replace")
    faults = text.count("\ufffd")
    return faults * 4 <= len(text) - len(text.encode("ascii", errors="ignore")) - faults


def _legacy_encoding(data: bytes) -> str:
    """A detector guesses wildly at a few accented letters, so it is asked only about other scripts."""
    if is_japanese(data):
        return "cp932"
    runs = [len(run) for run in _HIGH_RUN.findall(data)]
    if sum(length for length in runs if length > 2) < sum(runs) / 2:
        return "cp1252"
    guess = charset_normalizer.from_bytes(data, cp_isolation=_OTHER_SCRIPTS).best()
    return guess.encoding if guess else "cp1252"


def is_japanese(data: bytes) -> bool:
    """Whether it reads as Shift-JIS. Its last character may be cut."""
    text = data.decode("cp932", errors="replace")
    if "\ufffd" in text[:-1]:
        return False
    return len(_KANA.findall(text)) >= 2 or (bool(_TWO_KANJI.search(text)) and _is_common_kanji(data))


def _is_common_kanji(data: bytes) -> bool:
    """The everyday kanji start with bytes that Western text uses only for quotes and dashes, and seldom in a row."""
    return bool(re.search(rb"(?<![A-Za-z])(?:[\x88-\x98][\x40-\xfc]){2}", data)) and not re.search(
        rb"[a-z]\x92[a-z]\b", data
    )
