"""Columns of long JSON, which SQLite holds compressed. PostgreSQL compresses a long value by itself."""

import zlib
from collections.abc import Callable
from typing import Any

from sqlalchemy import JSON, Dialect, Text, TypeDecorator
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from grounded.platform.database.primer import PRIMER

# Shorter text stays as it is, and so does all that release 0.1.0 stored.
LEAST_CHARACTERS = 200


def pack(text: str | None) -> str | bytes | None:
    if text is None or len(text) < LEAST_CHARACTERS:
        return text
    packer = zlib.compressobj(zdict=PRIMER)
    return packer.compress(text.encode()) + packer.flush()


def unpack(stored: str | bytes | None) -> str | None:
    if not isinstance(stored, bytes):
        return stored
    unpacker = zlib.decompressobj(zdict=PRIMER)
    try:
        text = unpacker.decompress(stored)
    except zlib.error as error:
        raise ValueError("A stored value is damaged.") from error
    if not unpacker.eof:
        raise ValueError("A stored value is cut off.")
    return text.decode()


class PackedText(TypeDecorator[Any]):
    """A SQLite column holds bytes whatever its declared type, so the schema is the same with and without this."""

    impl: Any = Text
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], Any]:
        encode = self.impl_instance.bind_processor(dialect) or _unchanged
        return (lambda value: pack(encode(value))) if dialect.name == "sqlite" else encode

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[Any], Any]:
        decode = self.impl_instance.result_processor(dialect, coltype) or _unchanged
        return (lambda stored: decode(unpack(stored))) if dialect.name == "sqlite" else decode


class PackedJson(PackedText):
    impl = JSON
    cache_ok = True


class Unpacked(FunctionElement[str]):
    """A packed column's text, for a condition in SQL."""

    type = Text()
    inherit_cache = True


@compiles(Unpacked)
def _as_it_is(element: Unpacked, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(element.clauses, **options)


@compiles(Unpacked, "sqlite")
def _by_our_function(element: Unpacked, compiler: SQLCompiler, **options: Any) -> str:
    return f"unpack({compiler.process(element.clauses, **options)})"


def _unchanged(value: Any) -> Any:
    return value
