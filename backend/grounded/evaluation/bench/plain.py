"""The plain library calls that the product is measured beside, with the libraries' own defaults."""

from functools import cache
from typing import Any

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"


@cache
def embedder(name: str = EMBEDDER) -> Any:
    from grounded.platform.models.pytorch import load_original

    model = load_original("embedder", name)
    model.encode("Warming up.")
    return model


@cache
def reranker() -> Any:
    from grounded.platform.models.pytorch import load_original

    model = load_original("classifier", RERANKER)
    model.predict([("Warming", "up.")])
    return model
