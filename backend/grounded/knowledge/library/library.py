"""Every way to change the documents."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import itemgetter, methodcaller
from pathlib import PurePosixPath

from grounded.audit import AuditTrail
from grounded.core.batches import batched
from grounded.core.callers import SYSTEM, Caller
from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError
from grounded.core.values import Clock
from grounded.knowledge.addresses import is_web_address
from grounded.knowledge.formats.parser import FileParser
from grounded.knowledge.index.index import Index
from grounded.knowledge.library.catalogue import Catalogue
from grounded.knowledge.library.indexer import Batch, Change, Indexer
from grounded.knowledge.library.intake import Intake
from grounded.knowledge.library.job_store import JobStore
from grounded.knowledge.library.jobs import Jobs, OnProgress, StoppedError, Tally
from grounded.knowledge.library.namesakes import with_namesakes
from grounded.knowledge.library.personal_sheets import explained, why_internal
from grounded.knowledge.library.store import DocumentStore
from grounded.knowledge.library.types import Job
from grounded.knowledge.sources.finder import SourceFinder
from grounded.knowledge.sources.listing import sifted
from grounded.knowledge.sources.store import SourceStore
from grounded.knowledge.sources.types import Listing
from grounded.knowledge.types import (
    INTERNAL_UPLOADS,
    SAMPLES,
    UPLOADS,
    Document,
    FileReport,
    IngestReport,
    MarkedPage,
    Source,
)
from grounded.platform.models.types import Embedder

CHANGES = ("added", "updated", "duplicate", "removed")
REMOVED_AT_A_TIME = 200
LONGEST_MARKED = 5_000


class Library(Catalogue):
    def __init__(
        self,
        documents: DocumentStore,
        sources: SourceStore,
        jobs: JobStore,
        finder: SourceFinder,
        parser: FileParser,
        embedder: Embedder | None,
        index: Index,
        auditor: AuditTrail,
        clock: Clock,
        give_way: Callable[[], None] = lambda: None,
    ) -> None:
        """`give_way` is called between small steps of work, and returns when no question is waiting."""
        super().__init__(documents, sources)
        self.jobs = Jobs(jobs, clock)
        self._finder = finder
        self._parser = parser
        self._indexer = Indexer(documents, embedder, index, clock, give_way)
        self._index = index
        self._auditor = auditor
        self._clock = clock

    def upload(
        self,
        files: Mapping[str, bytes],
        caller: Caller,
        source: Source = UPLOADS,
        on_progress: OnProgress | None = None,
    ) -> IngestReport:
        """A file replaces the one of the same name in that source."""
        named = {self._finder.name_of(name): data for name, data in files.items()}
        with self.jobs.track(source, caller, on_progress, named) as tally:
            return self._upload(files, caller, source, tally)

    def resume_upload(self, job: Job, files: Mapping[str, bytes], source: Source) -> IngestReport:
        with self.jobs.take_over(job, source) as tally:
            return self._upload(files, SYSTEM, source, tally, resumed=job.id)

    def upload_marked(
        self, files: Mapping[str, bytes], caller: Caller, internal: bool | None, on_progress: OnProgress | None = None
    ) -> IngestReport:
        """Unless `internal` says otherwise, a file keeps its mark, and a new sheet of people is internal."""
        # The members of an archive are stored below its name.
        marked = {
            str(path)
            for name in map(PurePosixPath, self._documents.seen(INTERNAL_UPLOADS))
            for path in (name, *name.parents)
        }
        named = {self._finder.name_of(name): content for name, content in files.items() if internal is None}
        known = marked | self._documents.seen(UPLOADS, named).keys()
        reasons = {name: why_internal(name, named[name], self._parser) for name in named.keys() - known}
        marked |= {name for name, reason in reasons.items() if reason}
        by_source: dict[Source, dict[str, bytes]] = defaultdict(dict)
        for name, content in files.items():
            is_internal = self._finder.name_of(name) in marked if internal is None else internal
            by_source[INTERNAL_UPLOADS if is_internal else UPLOADS][name] = content
        reports = (self.upload(some, caller, source, on_progress) for source, some in by_source.items())
        return IngestReport(
            files=[explained(file, reasons.get(file.filename)) for each in reports for file in each.files]
        )

    def sync(self, source: Source, caller: Caller, on_progress: OnProgress | None = None) -> IngestReport:
        """Adds, updates and removes, until the source's documents are what the folder or the site holds."""
        with self.jobs.track(source, caller, on_progress, {}) as tally:
            listing = self._finder.listing(source)
            self._recognise(source, listing)
            reports = self._take(source, listing, caller, tally)
            if not tally.stopped.is_set():
                self._sources.mark_synced(source, self._clock())
        return IngestReport(files=reports)

    def read_again(self, source: Source) -> IngestReport:
        """Reads the documents that an earlier release stored, and adds or removes none."""
        outdated = {name for name, seen in self._documents.seen(source).items() if seen.chunks and not seen.recipe}
        if not outdated:
            return IngestReport(files=())
        with self.jobs.track(source, SYSTEM, None, {}) as tally:
            offers = [offer for offer in self._finder.listing(source).offers if offer.filename in outdated]
            return IngestReport(files=self._take(source, Listing(offers), SYSTEM, tally))

    def marked(self, document_id: str, caller: Caller, *, internal: bool) -> Document:
        """Moves an upload to the internal uploads, or to the public ones. Its id changes with its source."""
        document, target = self.document(document_id), INTERNAL_UPLOADS if internal else UPLOADS
        if self.source(document.source_id).kind != "uploads":
            raise ConflictError("Only an upload has a mark of its own. Mark its folder or site, or delete it.")
        if not (stored := self._documents.version(document.id)):
            raise ConflictError("The document has no text yet. Add its file again, with the mark that it should have.")
        source, version = stored
        if source.internal != internal:
            version = self._indexer.chunked(replace(version, original=self._documents.original(document.id)))
            change = Change(methodcaller("store", version), version)
            self._indexer.commit(target, [change], Tally(None), partial(self._audit, target, caller), afresh=False)
            self._remove(source, [document.id], caller)
        return self.document(target.document_id(document.filename))

    def marked_page(self, document_id: str, number: int, start: int, end: int) -> MarkedPage:
        """A page, with `text[start:end]` marked on it."""
        document = self.document(document_id)
        original = self._documents.original(document.id)
        if original is None or not 1 <= number <= len(self.reading(document.id).page_starts):
            raise NotFoundError("There is no picture of that page. Only a PDF or a scan has pages to show.")
        return self._parser.marked_page(original, number, document.text[start:end][:LONGEST_MARKED])

    def configured(
        self,
        source: Source,
        caller: Caller,
        *,
        internal: bool | None = None,
        base_url: str | None = None,
        ignore: Sequence[str] | None = None,
    ) -> Source:
        """The source with the options given, and otherwise those that it had. An empty `base_url` clears it."""
        if base_url and not is_web_address(base_url):
            raise InvalidInputError(f"The base URL must start with http:// or https://, and {base_url!r} does not.")
        stored = self._sources.get(source.id)
        given = {"internal": internal, "base_url": base_url, "ignore": tuple(filter(None, ignore)) if ignore else None}
        options = {name: value for name, value in given.items() if value is not None}
        wanted = (stored or source).model_copy(update=options | ({"base_url": None} if base_url == "" else {}))
        if stored and wanted != stored:
            with self._auditor.transaction():
                self._sources.put(wanted)
                self._auditor.record("source_changed", caller, {"source": wanted})
        return wanted

    def source(self, source_id: str) -> Source:
        if source := self._sources.get(source_id):
            return source
        raise NotFoundError("There is no such source. It may have been removed.")

    def load_samples(self, caller: Caller, on_progress: OnProgress | None = None) -> IngestReport:
        return self.sync(SAMPLES, caller, on_progress)

    def load_samples_once(self, caller: Caller, on_progress: OnProgress | None = None) -> IngestReport:
        """Does nothing after the first time, so that removed samples stay removed."""
        stored = self._sources.get(SAMPLES.id)
        return IngestReport(files=()) if stored and stored.synced_at else self.load_samples(caller, on_progress)

    def delete(self, document_id: str, caller: Caller) -> None:
        document = self.document(document_id)
        if document.status == "loading":
            raise ConflictError("The document is still loading. Cancel its job, or delete it when it is ready.")
        self._remove(self.source(document.source_id), [document.id], caller)

    def remove_source(self, source_id: str, caller: Caller) -> IngestReport:
        source = self.source(source_id)
        self.jobs.cancel_all(source)
        reports = self._remove(source, [seen.document_id for seen in self._documents.seen(source).values()], caller)
        if source.kind == "samples":
            self._sources.mark_synced(source, self._clock())
        else:
            self._sources.forget(source)
        return IngestReport(files=reports)

    def reindex(self, caller: Caller, on_progress: OnProgress | None = None) -> IngestReport:
        """Embeds what another model indexed, or else everything, from the stored text. Then rebuilds the indexes."""
        embedders = self._documents.embedders()
        stale = [document_id for document_id, name in embedders.items() if name != self._indexer.embedder_name]
        wanted = stale or list(embedders)
        reports = []
        with self.jobs.track(None, caller, on_progress, {}) as tally, suppress(StoppedError):
            tally.expect(len(wanted), len(wanted))
            for source, stored in groupby(filter(None, map(self._documents.version, wanted)), key=itemgetter(0)):
                batch = Batch(self._indexer, source, tally, partial(self._audit, source, caller), afresh=True)
                for version in (self._indexer.chunked(version) for _, version in stored):
                    batch.add(Change(methodcaller("store_again", version), version, weight=1))
                batch.commit()
                reports += batch.reports
        self._index.rebuild()
        self._auditor.record("reindexed", caller, {"documents": len(reports), "embedder": self._indexer.embedder_name})
        return IngestReport(files=reports)

    def _upload(
        self, files: Mapping[str, bytes], caller: Caller, source: Source, tally: Tally, resumed: str | None = None
    ) -> IngestReport:
        wanted, skipped = sifted(files)
        reports = self._take(source, self._finder.unpacked(wanted), caller, tally, resumed) + skipped
        if source.kind == "uploads":
            other = UPLOADS if source.internal else INTERNAL_UPLOADS
            stored = [report.filename for report in reports if report.status in (*CHANGES, "unchanged")]
            self._remove(other, [seen.document_id for seen in self._documents.seen(other, stored).values()], caller)
            reports = list(with_namesakes(reports, self._documents.uploads_named_like(stored)))
        return IngestReport(files=reports)

    def _recognise(self, source: Source, listing: Listing) -> None:
        """An empty folder was emptied if it is the directory that it was. Another one is a bare mount point."""
        stored = self._sources.get(source.id)
        if stored and stored.identity == listing.identity:
            return
        if not listing.offers and not listing.passed_over and self._documents.seen(source):
            raise NotFoundError(
                f"{source.location} is empty and is not the folder that it was, as when a drive is not mounted, "
                "so nothing was removed. To drop its documents, run `grounded ingest --remove` on it."
            )
        self._sources.note_identity(source, listing.identity)

    def _take(
        self, source: Source, listing: Listing, caller: Caller, tally: Tally, resumed: str | None = None
    ) -> list[FileReport]:
        offered = {offer.filename for offer in listing.offers}
        seen = self._documents.seen(source, None if listing.replaces else offered)
        absent = (name for name in seen if name not in offered and listing.replaces and listing.replaces(name))
        leaving = {seen[name].document_id for name in absent}
        failed_before = {name for name, known in seen.items() if known.failure}
        audit = partial(self._audit, source, caller, failed_before=failed_before)
        intake = Intake(source, self._parser, self._indexer, tally, audit, resumed)
        intake.run(listing.offers, seen, leaving)
        # Last, so that a renamed file finds its chunks already embedded.
        if not tally.stopped.is_set():
            intake.reports += self._remove(source, leaving, caller)
        place = {offer.filename: number for number, offer in enumerate(listing.offers)}
        return sorted([*intake.reports, *listing.passed_over], key=lambda one: place.get(one.filename, len(place)))

    def _remove(self, source: Source, document_ids: Iterable[str], caller: Caller) -> list[FileReport]:
        reports = []
        for some in batched(document_ids, REMOVED_AT_A_TIME):
            with self._auditor.transaction():
                removed = self._documents.remove(some)
                self._audit(source, caller, removed)
            reports += removed
        if reports:
            self._indexer.update_index()
        return reports

    def _audit(
        self, source: Source, caller: Caller, reports: Sequence[FileReport], failed_before: Container[str] = ()
    ) -> None:
        """A file that goes on failing is no news."""
        changed = [
            report
            for report in reports
            if report.status in CHANGES or (report.status == "failed" and report.filename not in failed_before)
        ]
        if changed:
            details = {"source": source, "counts": Counter(report.status for report in changed), "files": changed}
            self._auditor.record("documents_changed", caller, details)
