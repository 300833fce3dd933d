"""Chroma, embedded or as a server."""

import heapq
import itertools
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from grounded.core.batches import batched
from grounded.core.errors import UnavailableError
from grounded.core.health import Dependency
from grounded.knowledge.index.types import Entry
from grounded.knowledge.types import Audience
from grounded.platform.models.types import Floats

if TYPE_CHECKING:
    import chromadb

# Chroma takes at most 5,461 rows in a call.
BATCH = 5_000
SERVER_TIMEOUT_SECONDS = 15
# The vectors are of unit length, so the inner product is the cosine. A wide search makes a miss rare.
GRAPH = {"space": "ip", "ef_search": 200}


class ChromaIndex:
    """Public and internal entries lie in a collection each: a filter on metadata slows every query of a large one."""

    def __init__(self, connect: Callable[[], Any], name: str, description: str) -> None:
        self._connect = connect
        self._names = {True: f"{name}-public", False: f"{name}-internal"}
        self._description = description
        self._lock = threading.Lock()
        self._client: Any = None
        self._collections: dict[bool, chromadb.Collection] = {}

    @classmethod
    def embedded(cls, folder: Path, name: str) -> Self:
        """Only one process may have the folder open: a second would miss the first one's rows, with no error."""

        def connect() -> Any:
            import chromadb

            return chromadb.PersistentClient(folder, _settings())

        return cls(connect, name, "Embedded Chroma")

    @classmethod
    def served(cls, url: str, name: str) -> Self:
        def connect() -> Any:
            import chromadb
            import httpx

            # The client has no timeout and calls the server as it is made, so see first that the server answers.
            httpx.get(f"{url.rstrip('/')}/api/v2/heartbeat", timeout=SERVER_TIMEOUT_SECONDS).raise_for_status()
            client: Any = chromadb.HttpClient(url, ssl=url.startswith("https:"), settings=_settings())
            client._server._session.timeout = SERVER_TIMEOUT_SECONDS
            return client

        return cls(connect, name, "The Chroma server")

    def contents(self) -> dict[str, bool]:
        with self._open() as collections:
            return {key: public for public, collection in collections.items() for key in _keys(collection)}

    def upsert(self, entries: Sequence[Entry]) -> None:
        with self._open() as collections:
            for public, collection in collections.items():
                vectors = {entry.key: entry.vector for entry in entries if entry.public == public}
                for keys in batched((key for key, vector in vectors.items() if vector is not None), BATCH):
                    collection.upsert(keys, np.array([vectors[key] for key in keys], dtype=np.float32))
                    _delete(collections[not public], keys)

    def remove(self, keys: Collection[str]) -> None:
        with self._open() as collections:
            for collection in collections.values():
                _delete(collection, keys)

    def nearest(self, vector: Floats, count: int, audience: Audience) -> list[str]:
        hits: list[tuple[float, str]] = []
        with self._open() as collections:
            for public, collection in collections.items():
                if public or audience is Audience.TEAM:
                    found: Any = collection.query(vector, n_results=count, include=["distances"])
                    hits += zip(found["distances"][0], found["ids"][0], strict=True)
        return [key for _, key in heapq.nsmallest(count, hits)]

    def clear(self) -> None:
        with self._open():
            self._collections = {}
            for name in self._names.values():
                self._client.delete_collection(name)

    def health(self) -> Dependency:
        try:
            with self._open():
                self._client.heartbeat()
        except UnavailableError as error:
            return Dependency(status="down", detail=str(error))
        return Dependency(status="ok", detail=self._description)

    def close(self) -> None:
        if self._client:
            self._client.close()

    @contextmanager
    def _open(self) -> Iterator[dict[bool, "chromadb.Collection"]]:
        try:
            with self._lock:
                self._client = self._client or self._connect()
                self._collections = collections = self._collections or {
                    public: self._client.get_or_create_collection(
                        name, configuration={"hnsw": GRAPH}, embedding_function=None
                    )
                    for public, name in self._names.items()
                }
            yield collections
        except Exception as error:  # Chroma raises its own errors, httpx's, ValueError and bare Exception.
            self._collections = {}
            raise UnavailableError(f"{self._description} cannot be used: {error}") from error


def _settings() -> Any:
    from chromadb.config import Settings

    # Left alone, Chroma would read the unprefixed names of any `.env` file in the working directory.
    return Settings(anonymized_telemetry=False, _env_file=None)


def _keys(collection: "chromadb.Collection") -> Iterator[str]:
    for offset in itertools.count(step=BATCH):
        keys = collection.get(include=[], limit=BATCH, offset=offset)["ids"]
        yield from keys
        if len(keys) < BATCH:
            return


def _delete(collection: "chromadb.Collection", keys: Collection[str]) -> None:
    """Deleting an absent key still costs a write, so the keys are looked up first."""
    for batch in batched(keys, BATCH):
        if held := collection.get(batch, include=[])["ids"]:
            collection.delete(held)
