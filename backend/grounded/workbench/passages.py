"""A passage that an operator has picked."""

from grounded.domain.errors import NotFoundError
from grounded.domain.evidence import StoredChunk
from grounded.workbench.index import Index


def current_passage(index: Index, chunk_id: str) -> StoredChunk:
    chunk = index.chunk(chunk_id)
    if chunk is None:
        raise NotFoundError("That passage has been changed or deleted. Search again for its current text.")
    return chunk
