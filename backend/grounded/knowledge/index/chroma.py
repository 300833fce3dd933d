"""Chroma, embedded or as a server."""

import heapq
import itertools
import shutil
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from grounded.core.batches import batched
from grounded.core.errors import UnavailableError
from grounded.core.excerpts import excerpt
from grounded.knowledge.index import graph_files
from grounded.knowledge.index.types import Entry
from grounded.knowledge.types import Audience
from grounded.platform.http.addresses import ServiceAddress, may_use_proxy
from grounded.platform.models.types import Floats

if TYPE_CHECKING:
    import chromadb

# Chroma takes at most 5,461 rows in a call.
BATCH = 5_000
# Each page of keys costs Chroma a pass over the pages before it.
KEYS_A_PAGE = 30_000
SERVER_TIMEOUT_SECONDS = 15
SERVER_REST_SECONDS = 5
SPOT_CHECKS = 100
# The vectors are of unit length, so the inner product is the cosine. A wide search makes a miss rare.
GRAPH = {"space": "ip", "ef_search": 200}


class DamagedIndexError(UnavailableError):
    """The index failed where only its own files can be the cause, so clearing and refilling it may help."""


class ChromaIndex(ABC):
    """Public and internal entries lie in a collection each: a filter on metadata slows every query of a large one."""

    description: str
    failure: type[UnavailableError]

    def __init__(self, name: str) -> None:
        self._names = {True: f"{name}-public", False: f"{name}-internal"}
        self._lock = threading.Lock()
        self._api: Any = None
        self._collections: dict[bool, chromadb.Collection] = {}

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

    @abstractmethod
    def clear(self) -> None: ...

    def close(self) -> None:
        api, self._api, self._collections = self._api, None, {}
        if api:
            self._disconnect(api)

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _disconnect(self, api: Any) -> None: ...

    @contextmanager
    def _open(self) -> Iterator[dict[bool, "chromadb.Collection"]]:
        with self._translated_errors():
            with self._lock:
                self._api = self._api or self._connect()
                self._collections = collections = self._collections or {
                    public: _collection(self._api, name) for public, name in self._names.items()
                }
            yield collections

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, SystemExit, GeneratorExit):
            raise
        except BaseException as error:  # Chroma raises bare Exception, and a panic of its Rust core is not even that.
            self._collections = {}
            cause = excerpt(str(error)) or type(error).__name__
            raise self.failure(f"{self.description} cannot be used: {cause}") from error


class EmbeddedChroma(ChromaIndex):
    """Only one process may have the folder open: a second would miss the first one's rows, with no error."""

    description = "Embedded Chroma"
    failure = DamagedIndexError

    def __init__(self, folder: Path, name: str) -> None:
        super().__init__(name)
        self._folder = folder

    def contents(self) -> dict[str, bool]:
        """Also fetches some vectors, which fails if Chroma has lost track of where they lie."""
        contents = super().contents()
        with self._open() as collections:
            for public, collection in collections.items():
                if keys := [key for key in contents if contents[key] == public]:
                    collection.get(keys[:: 1 + len(keys) // SPOT_CHECKS], include=["embeddings"])
        return contents

    def clear(self) -> None:
        """Asks nothing of Chroma, so that it works whatever state the files are in."""
        with self._translated_errors(), self._lock:
            self.close()
            if self._folder.exists():
                shutil.rmtree(self._folder)

    @contextmanager
    def _open(self) -> Iterator[dict[bool, "chromadb.Collection"]]:
        with super()._open() as collections:
            yield collections
            graph_files.cut_off_stray_memory(self._folder)

    def _connect(self) -> Any:
        if not graph_files.are_whole(self._folder):
            raise ValueError("some of its vectors or links are lost")
        return _started("chromadb.api.rust.RustBindingsAPI", is_persistent=True, persist_directory=str(self._folder))

    def _disconnect(self, api: Any) -> None:
        api.stop()


class ServedChroma(ChromaIndex):
    description = "The Chroma server"
    failure = UnavailableError

    def __init__(self, url: str, name: str) -> None:
        super().__init__(name)
        self._address = ServiceAddress.of(url)
        self._resting_until = 0.0

    def clear(self) -> None:
        with self._open():
            self._collections = {}
            for name in self._names.values():
                self._api.delete_collection(name)

    @contextmanager
    def _open(self) -> Iterator[dict[bool, "chromadb.Collection"]]:
        """A silent server is left alone for a moment, or each question in the queue would wait for it in turn."""
        import httpx

        if time.monotonic() < self._resting_until:
            raise UnavailableError(f"{self.description} cannot be used: it has just timed out")
        try:
            with super()._open() as collections:
                yield collections
        except UnavailableError as error:
            if isinstance(error.__cause__, httpx.TimeoutException):
                self._resting_until = time.monotonic() + SERVER_REST_SECONDS
            raise

    def _connect(self) -> Any:
        import httpx

        url = self._address.url
        # Chroma insists on a port, and then takes the URL's own.
        api = _started("chromadb.api.fastapi.FastAPI", chroma_server_host=url, chroma_server_http_port=8000)
        # Chroma's own session has no timeout, and sends even loopback calls to a proxy.
        with api._session as own:
            api._session = httpx.Client(
                headers={**own.headers, **self._address.headers},
                timeout=SERVER_TIMEOUT_SECONDS,
                verify=httpx.create_ssl_context(),
                trust_env=may_use_proxy(url),
            )
        return api

    def _disconnect(self, api: Any) -> None:
        api._session.close()


def _started(implementation: str, **options: Any) -> Any:
    """What Chroma's clients wrap. They call the server as they are made, and cache an opening that failed."""
    from chromadb.api import ServerAPI
    from chromadb.config import Settings, System

    # Left alone, Chroma would read the unprefixed names of any `.env` file in the working directory.
    private: dict[str, Any] = {"_env_file": None, "anonymized_telemetry": False, "chroma_otel_granularity": "none"}
    system = System(Settings(chroma_api_impl=implementation, **private, **options))
    api = system.instance(ServerAPI)  # type: ignore[type-abstract]
    system.start()
    return api


def _collection(api: Any, name: str) -> "chromadb.Collection":
    from chromadb import Collection

    model = api.get_or_create_collection(name, configuration={"hnsw": GRAPH})
    return Collection(api, model, embedding_function=None)


def _keys(collection: "chromadb.Collection") -> Iterator[str]:
    for offset in itertools.count(step=KEYS_A_PAGE):
        keys = collection.get(include=[], limit=KEYS_A_PAGE, offset=offset)["ids"]
        yield from keys
        if len(keys) < KEYS_A_PAGE:
            return


def _delete(collection: "chromadb.Collection", keys: Collection[str]) -> None:
    """Deleting an absent key still costs a write, so the keys are looked up first."""
    for batch in batched(keys, BATCH):
        if held := collection.get(batch, include=[])["ids"]:
            collection.delete(held)
