"""Generated articles and vectors, for knowledge bases too large to write or to embed."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from wordfreq import top_n_list, word_frequency

from grounded.core.batches import batched
from grounded.core.english.terms import terms
from grounded.core.values import sha256_of
from grounded.evaluation.bench.rig import Rig
from grounded.knowledge import UPLOADS, Chunk, DocumentStore, Entry, Extract, Version, entry_key
from grounded.platform.models.types import Floats

VOCABULARY = 30_000
SECTIONS = 10
"""An article has this many sections, and each is one chunk."""
SENTENCES = (2, 8)
SENTENCE_WORDS = 14
THEMES = 400


class Author:
    """Draws English words as often as people use them. The same seed gives the same articles."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self.vocabulary = [word for word in top_n_list("en", VOCABULARY) if word.isascii() and word.isalpha()]
        frequencies = np.cumsum([word_frequency(word, "en") for word in self.vocabulary])
        self._shares = frequencies / frequencies[-1]

    def article(self) -> tuple[Extract, list[Chunk]]:
        title = self.phrases(1, 5)[0]
        text, chunks = f"# {title}\n", []
        for heading in self.phrases(SECTIONS, 4):
            text += f"\n## {heading}\n\n"
            body = ". ".join(self.phrases(int(self._random.integers(*SENTENCES)), SENTENCE_WORDS)) + "."
            start, line = len(text), text.count("\n") + 1
            chunks.append(
                Chunk(start=start, end=start + len(body), text=body, heading=f"{title} > {heading}", line=line)
            )
            text += f"{body}\n"
        return Extract(text=text, title=title), chunks

    def phrases(self, count: int, words: int) -> list[str]:
        rows = self._shares.searchsorted(self._random.random((count, words))).tolist()
        return [" ".join([self.vocabulary[rank] for rank in row]).capitalize() for row in rows]


def write_articles(folder: Path, chunks: int) -> None:
    author = Author(seed=1)
    for number in range(chunks // SECTIONS):
        (folder / f"article-{number}.md").write_text(author.article()[0].text, encoding="utf-8")


def padded_data_dir(rig: Rig, chunks: int) -> Path:
    """The rig's documents, and this many generated chunks. These go straight to the record, unread and unembedded."""
    data_dir = rig.copied_data_dir()
    author, random, embedder = Author(seed=2), np.random.default_rng(2), rig.embedder
    themes = embedder.embed(author.vocabulary[500 : 500 + THEMES])
    with closing(rig.open_database(data_dir)) as database:
        for numbers in batched(range(chunks // SECTIONS), 200):
            versions = [_version(f"article-{number}.md", *author.article(), embedder.name) for number in numbers]
            entries = [entry for version in versions for entry in _entries(version, _vectors(themes, random))]
            with DocumentStore(database).writing(UPLOADS, embedder.name, datetime.now(UTC)) as writer:
                writer.add_entries(entries, reused=())
                for version in versions:
                    writer.store(version)
    return data_dir


def _version(filename: str, extract: Extract, chunks: list[Chunk], embedder: str) -> Version:
    keyed = [(entry_key(embedder, chunk.searched_text), chunk) for chunk in chunks]
    return Version(filename, sha256_of(extract.text), None, "", extract.title or filename, None, extract, keyed)


def _entries(version: Version, vectors: Floats) -> list[Entry]:
    chunks = zip(version.chunks, vectors, strict=True)
    return [Entry(key, terms(chunk.searched_text), vector) for (key, chunk), vector in chunks]


def _vectors(themes: Floats, random: np.random.Generator) -> Floats:
    """Sums of real vectors, which cluster by article as real ones do: three themes shared, and two of a chunk's own."""
    sums = random.choice(themes, 3).sum(axis=0) + random.choice(themes, (SECTIONS, 2)).sum(axis=1)
    unit: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    return unit
