"""One pass over the files that a source offers."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from grounded.core.values import id_of
from grounded.knowledge.addresses import title_of, url_of
from grounded.knowledge.formats.parser import FileParser
from grounded.knowledge.formats.suffixes import PICTURES, is_pdf, is_picture, suffix_of
from grounded.knowledge.index.types import indexed_by
from grounded.knowledge.library.indexer import Audit, Batch, Change, Indexer
from grounded.knowledge.library.jobs import StoppedError, Tally
from grounded.knowledge.library.types import Failure, Seen, Version, kept_despite
from grounded.knowledge.library.writer import DocumentWriter
from grounded.knowledge.sources.types import Offer
from grounded.knowledge.types import Content, Extract, FileReport, GoneError, Source, UnreachedError, UnreadableError

# Raise it when a parser or the chunker changes, and the next sync reads every file again.
READING_VERSION = "2"
STOPPED = "The job was stopped before this file was finished."
SUPERSEDED = "It was uploaded again or deleted meanwhile."


class Intake:
    def __init__(
        self, source: Source, parser: FileParser, indexer: Indexer, tally: Tally, audit: Audit, resumed: str | None
    ) -> None:
        """`resumed` is the id of the job, if it is an upload that a restart cut short."""
        self._resumed = resumed
        self._source = source
        self._parser = parser
        self._indexer = indexer
        self._tally = tally
        self._batch = Batch(indexer, source, tally, audit)
        self._gone: set[str] = set()
        self.reports = self._batch.reports

    def run(self, offers: Sequence[Offer], seen: Mapping[str, Seen], leaving: set[str]) -> None:
        """`leaving` holds the ids of the documents that are to be removed, and gains those that prove gone."""
        self._tally.expect(len(offers), sum(offer.size for offer in offers))
        self._tally.newcomers = [offer.filename for offer in offers if offer.filename not in seen]
        with suppress(StoppedError):
            for offer in offers:
                self._tally.check()
                self._take(offer, seen.get(offer.filename), leaving)
            self._batch.commit()
        reached = {report.filename for report in self.reports} | self._gone
        unreached = (offer.filename for offer in offers if offer.filename not in reached)
        self.reports += [FileReport(filename=filename, status="skipped", message=STOPPED) for filename in unreached]

    def _take(self, offer: Offer, seen: Seen | None, leaving: set[str]) -> None:
        address = offer.url or self._source.base_url or ""
        recipe = id_of(READING_VERSION, indexed_by(self._indexer.embedder_name), address)
        stored, seen = seen, seen if seen and seen.recipe == recipe else None
        content = None
        try:
            content = offer.fetch(seen.stamp if seen else None)
            if content is None:
                assert seen, "only a stamp can make a file count as unchanged"
                self._leave(offer, seen)
            else:
                self._read(offer, content, seen, recipe, leaving)
        except UnreadableError as error:
            if stored and isinstance(error, GoneError):
                leaving.add(stored.document_id)
                self._gone.add(offer.filename)
                self._count_as_done(offer)
            elif not stored and (isinstance(error, GoneError) or self._is_incidental(offer)):
                self.reports.append(FileReport(filename=offer.filename, status="skipped", message=str(error)))
                self._count_as_done(offer)
            else:
                stamp = content.stamp if content and not isinstance(error, UnreachedError) else None
                failure = Failure(offer.filename, str(error), stamp, recipe)
                self._add(offer, Change(lambda writer: writer.note_failure(failure), weight=offer.size))

    def _is_incidental(self, offer: Offer) -> bool:
        """A logo or a photograph in a folder is no failure. One that was added by itself is."""
        return suffix_of(offer.filename) in PICTURES and (self._source.kind != "uploads" or "/" in offer.filename)

    def _leave(self, offer: Offer, seen: Seen) -> None:
        self.reports.append(_as_before(seen))
        self._count_as_done(offer)

    def _count_as_done(self, offer: Offer) -> None:
        self._tally.skip(offer.size)
        self._tally.add(files_done=1)

    def _read(self, offer: Offer, content: Content, seen: Seen | None, recipe: str, leaving: set[str]) -> None:
        sha256 = hashlib.sha256(content.data).hexdigest()
        if seen and seen.sha256 == sha256 and not seen.failure:
            self._restamp(offer, seen, content.stamp)
            return
        extract = self._extract(offer, content)
        title = title_of(extract, offer.filename)
        url = offer.url or url_of(extract, offer.filename, self._source.base_url)
        has_pages = extract.page_starts and (is_pdf(content.data) or is_picture(content.data))
        original = content.data if has_pages else None
        version = Version(offer.filename, sha256, content.stamp, recipe, title, url, extract, (), original)
        version = self._indexer.chunked(version)
        weight = offer.size / 2 if extract.page_starts else offer.size
        self._add(offer, Change(lambda writer: writer.store(version, leaving), version, weight))

    def _add(self, offer: Offer, change: Change) -> None:
        def write(writer: DocumentWriter) -> FileReport:
            if self._resumed and not writer.is_awaited(self._resumed, offer.filename):
                return FileReport(filename=offer.filename, status="skipped", message=SUPERSEDED)
            return change.write(writer)

        self._batch.add(replace(change, write=write))

    def _restamp(self, offer: Offer, seen: Seen, stamp: str | None) -> None:
        def write(writer: DocumentWriter) -> FileReport:
            writer.restamp(offer.filename, stamp)
            return _as_before(seen)

        if stamp == seen.stamp:
            self._leave(offer, seen)
        else:
            self._batch.add(Change(write, weight=offer.size))

    def _extract(self, offer: Offer, content: Content) -> Extract:
        counted_done = counted_total = 0

        def count_pages(done: int, total: int) -> None:
            nonlocal counted_done, counted_total
            self._tally.check()
            weight = offer.size / 2 * (done - counted_done) / (total or 1)
            self._tally.add(weight, pages_done=done - counted_done, pages_total=total - counted_total)
            counted_done, counted_total = done, total

        self._tally.add(filename=offer.filename)
        return self._parser.read(offer.filename, content, count_pages)


def _as_before(seen: Seen) -> FileReport:
    return FileReport(
        filename=seen.filename,
        document_id=seen.document_id,
        status="failed" if seen.failure else "unchanged",
        chunks=seen.chunks,
        message=kept_despite(seen.failure, seen.chunks) if seen.failure else seen.message,
    )
