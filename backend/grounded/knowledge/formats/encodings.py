"""Turns bytes into text."""

import chardet
import webencodings

from grounded.knowledge.types import UnreadableError

BINARY = "This is a binary file, not text. Check that its name ends in the right extension."


def decoded(data: bytes, label: str | None = None) -> str:
    """`label` is the encoding that a page or a mail states, which is read as a browser reads it."""
    if label and webencodings.lookup(label):
        return str(webencodings.decode(data, label)[0])
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) or 1)
    if found["encoding"] is None:
        raise UnreadableError(BINARY)
    return data.decode(found["encoding"], errors="replace")
