import threading
from datetime import timedelta
from functools import cache

import pytest

from grounded.app.wiring import now
from grounded.core.callers import LOCAL_USER
from grounded.core.errors import ConflictError
from grounded.knowledge.library import indexer, jobs
from grounded.knowledge.library.job_store import JobStore
from grounded.knowledge.library.types import Job
from grounded.knowledge.library.upkeep import keep_up, resume_jobs
from grounded.knowledge.sources.watch import changes
from grounded.knowledge.types import UPLOADS
from tests.support.files import lines, pdf, zipped
from tests.support.library import LibraryRig, NotingEmbedder, write
from tests.support.services import wait_until

FILES = {f"{name}.md": f"This is about {name}." for name in "abc"}


@pytest.fixture
def stop_after_one_file(monkeypatch):
    """Makes a listener that calls `stop` once a file is stored, and holds the job until it has heard."""
    monkeypatch.setattr(indexer, "CHUNKS_A_BATCH", 1)
    monkeypatch.setattr(jobs, "REPORT_SECONDS", 0.02)
    tallies, tally_class = [], jobs.Tally
    monkeypatch.setattr(jobs, "Tally", lambda listener: tallies.append(tally_class(listener)) or tallies[-1])

    def listener(library, stop):
        def on_progress(progress):
            if progress.files_done == 1 and not tallies[-1].stopped.is_set():
                wait_until(lambda: [job.progress.files_done for job in library.jobs.running()] == [1], "the report")
                stop()
                assert tallies[-1].stopped.wait(60)

        return on_progress

    return listener


def test_progress_counts_files_pages_and_chunks(keyword_rig):
    seen = []
    keyword_rig.upload({"a.pdf": pdf(lines("One."), lines("Two.")), "b.md": "Three."}, on_progress=seen.append)
    last = seen[-1]
    assert (last.files_done, last.pages_done, last.chunks_done) == (2, 2, 3)
    assert (last.files_total, last.pages_total, last.chunks_total) == (2, 2, 3)
    assert (last.share_done, last.seconds_left) == (pytest.approx(1), 0)
    assert any(0 < progress.share_done < 1 for progress in seen)


def test_a_cancelled_job_keeps_its_finished_files_and_removes_nothing(rig, folder, stop_after_one_file):
    rig.sync(write(folder, {"old.md": "Old."}))
    (write(folder, FILES) / "old.md").unlink()
    running = rig.library.jobs
    listener = stop_after_one_file(rig.library, lambda: running.cancel(running.running()[0].id))

    assert rig.sync(folder, listener) == {"a.md": "added", "b.md": "skipped", "c.md": "skipped"}
    assert (rig.filenames(), running.running()) == (["a.md", "old.md"], [])


@pytest.mark.parametrize("is_upload", [False, True])
def test_a_job_goes_on_after_a_restart(rig, database, parser, models, folder, stop_after_one_file, is_upload):
    listener = stop_after_one_file(rig.library, rig.library.jobs.closing.set)
    if is_upload:
        rig.upload(FILES, on_progress=listener)
    else:
        rig.sync(write(folder, FILES), listener)
    assert [document.status for document in rig.library.documents().items] == ["ready", "loading", "loading"]

    restarted = LibraryRig(database, parser, NotingEmbedder(models.embedder))
    resume_jobs(restarted.library)
    assert restarted.filenames() == list(FILES)
    assert restarted.embedder.texts == ["This is about b.", "This is about c."]
    assert restarted.library.jobs.running() == []


def test_only_a_silent_job_is_resumed_and_it_undoes_nothing_newer(rig, database, parser):
    job = Job(id="1", source_id=UPLOADS.id, label="uploads", started_by="ann", started_at=now())
    JobStore(database).add(job, {"a.md": b"Older.", "b.md": b"Waiting."}, now() + timedelta(minutes=10))
    rig.upload({"a.md": "Newer."})
    resume_jobs(rig.library)
    assert rig.filenames() == ["a.md"]

    resume_jobs(LibraryRig(database, parser, rig.embedder, clock=lambda: now() + timedelta(hours=1)).library)
    assert [rig.library.document(name).text for name in ("a.md", "b.md")] == ["Newer.", "Waiting."]


def test_ingestion_gives_way_before_each_step_of_embedding(database, parser, models):
    embedder, embedded_by_then = NotingEmbedder(models.embedder), set()
    rig = LibraryRig(database, parser, embedder, give_way=lambda: embedded_by_then.add(len(embedder.texts)))
    rig.upload({"a.md": "".join(f"## Rule {number}\n\nText.\n\n" for number in range(40))})
    assert embedded_by_then == set(range(0, 40, indexer.CHUNKS_A_STEP))


def test_a_server_follows_its_folders(keyword_rig, folder):
    library = keyword_rig.library
    keyword_rig.sync(write(folder, {"a.md": "Old."}))
    upkeep = threading.Thread(target=keep_up, args=(library, changes))
    upkeep.start()
    try:
        write(folder, {"new/b.md": "New."})
        wait_until(lambda: keyword_rig.filenames() == ["a.md", "new/b.md"], "the new file")
        (folder / "a.md").unlink()
        wait_until(lambda: keyword_rig.filenames() == ["new/b.md"], "the removal")
    finally:
        library.jobs.closing.set()
        upkeep.join()


def test_files_that_wait_are_listed_as_loading_until_the_job_ends(rig, folder, stop_after_one_file):
    library, listed = rig.library, {}

    def look_and_cancel():
        listed.update((document.filename, document.status) for document in library.documents().items)
        with pytest.raises(ConflictError, match="still loading"):
            library.delete("b.md", LOCAL_USER)
        library.jobs.cancel(library.jobs.running()[0].id)

    rig.sync(write(folder, FILES), stop_after_one_file(library, look_and_cancel))
    assert listed == {"a.md": "ready", "b.md": "loading", "c.md": "loading"}
    assert rig.filenames() == ["a.md"]


def test_a_loading_file_that_cannot_be_read_ends_as_failed(rig, database):
    JobStore(database).show_loading(UPLOADS, ["a.md", "b.doc"], now())
    assert rig.upload({"a.md": "Text.", "b.doc": "Old."}) == {"a.md": "added", "b.doc": "failed"}
    assert [document.status for document in rig.library.documents().items] == ["ready", "failed"]


def test_a_resumed_upload_undoes_nothing_that_happens_while_it_runs(rig, database, parser):
    rig.upload(dict.fromkeys(["a.md", "b.md", "c.md"], "First."))
    waiting = dict.fromkeys(["a.md", "b.md", "c.md", "d.md"], b"Cut off.") | {"e.zip": zipped({"e.md": "Packed."})}
    job = Job(id="1", source_id=UPLOADS.id, label="uploads", started_by="ann", started_at=now())
    JobStore(database).add(job, waiting, now() - timedelta(hours=1))

    @cache
    def meanwhile():
        rig.upload({"a.md": "Newer.", "b.md": "First."})
        rig.library.delete("c.md", LOCAL_USER)

    resume_jobs(LibraryRig(database, parser, rig.embedder, give_way=meanwhile).library)
    texts = {name: rig.library.document(name).text for name in rig.filenames()}
    assert texts == {"a.md": "Newer.", "b.md": "First.", "d.md": "Cut off.", "e.zip/e.md": "Packed."}
    assert rig.library.jobs.running() == []
