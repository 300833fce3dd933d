"""The team's documents: their sources and formats, the library, the index and search."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.knowledge.attachments import as_context, attachment_text, mail_body, mail_pictures, subject_and_body
    from grounded.knowledge.chunking import TokenLimit, chunks_of
    from grounded.knowledge.formats.csv_text import SheetRow
    from grounded.knowledge.formats.encodings import decoded
    from grounded.knowledge.formats.markdown import read_markdown
    from grounded.knowledge.formats.parser import FileParser
    from grounded.knowledge.formats.suffixes import is_picture
    from grounded.knowledge.index.index import POOL, Index, current_passage
    from grounded.knowledge.index.keywords import K1, B, KeywordIndex, Statistics, idf, normalised_scores
    from grounded.knowledge.index.store import has_chunk
    from grounded.knowledge.index.types import Entry, entry_key
    from grounded.knowledge.library.library import Library
    from grounded.knowledge.library.store import DocumentStore
    from grounded.knowledge.library.types import Progress, Version
    from grounded.knowledge.search.query import Query
    from grounded.knowledge.search.rerank import TURNED_OFF, rerank_logit
    from grounded.knowledge.search.search import Search
    from grounded.knowledge.sources.finder import SourceFinder
    from grounded.knowledge.sources.folder import read_file
    from grounded.knowledge.sources.watch import changes
    from grounded.knowledge.types import (
        SAMPLES,
        SAVED_ANSWERS,
        UNCLEAR,
        UPLOADS,
        Audience,
        Check,
        Chunk,
        Citation,
        Content,
        DocumentWithText,
        Extract,
        FileReport,
        Findings,
        IngestReport,
        Origin,
        Passage,
        Source,
        StoredChunk,
        UnreadableError,
        without_markup,
    )
else:
    __getattr__ = on_first_use(__name__)
