"""What the library keeps of a reading besides its text, and what becomes of an earlier release's."""

import sqlite3
from contextlib import closing
from email.message import EmailMessage
from pathlib import Path

import psutil
import pytest

from grounded.core.callers import LOCAL_USER
from grounded.core.errors import NotFoundError
from grounded.knowledge.library.upkeep import read_outdated
from grounded.knowledge.types import Audience, Source
from grounded.messages.tickets import Tickets
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate
from tests.support.files import lines, pdf, picture_of, saved, scan
from tests.support.library import LibraryRig, write

FIRST_RELEASE = Path(__file__).parents[2] / "releases/0.1.0/record.sql"
ERROR = "Upload failed with error ERR_4012"


def test_what_was_left_out_and_the_pages_stay_with_a_document(rig):
    rig.upload({"a.md": "Refunds take ~~60~~ 14 days.", "b.pdf": pdf(lines("One."), lines("Two."))})
    library = rig.library
    for name in ("a.md", "b.pdf"):
        library.marked(name, LOCAL_USER, internal=True)
    assert library.document("a.md").message == "Left out: 1 crossed-out part."
    assert [(one.kind, one.text) for one in library.reading("a.md").omissions] == [("struck", "60")]
    assert library.marked_page("b.pdf", 2, 6, 10).png.startswith(b"\x89PNG")
    for name, number in (("a.md", 1), ("b.pdf", 3)):
        with pytest.raises(NotFoundError):
            library.marked_page(name, number, 0, 0)


def test_a_passage_of_a_scan_says_that_it_is_one(rig):
    rig.upload({"a.png": saved(picture_of(lines(ERROR))), "b.md": "An upload may fail."})
    found = rig.index.candidates("upload", Audience.TEAM, 10).passages
    assert {passage.filename: passage.cite().scanned for passage in found} == {"a.png": True, "b.md": False}


def test_an_earlier_release_is_read_again_where_it_can_be_and_marked_elsewhere(tmp_path, folder, parser):
    source = Source(kind="folder", location=str(folder))
    with closing(sqlite3.connect(tmp_path / "old.db")) as old, old:
        old.executescript(FIRST_RELEASE.read_text(encoding="utf-8"))
        (was,) = old.execute("SELECT id FROM documents WHERE filename = 'escalation.md'").fetchone()
        old.execute("INSERT INTO sources VALUES (?, 'folder', ?, 0, NULL, '[]', NULL, NULL)", (source.id, str(folder)))
        moved = {"new": source.document_id("escalation.md"), "was": was, "source": source.id}
        old.execute("UPDATE documents SET id = :new, source_id = :source WHERE id = :was", moved)
        for table in ("chunks", "document_texts"):
            old.execute(f"UPDATE {table} SET document_id = :new WHERE document_id = :was", moved)

    with closing(Database(tmp_path / "old.db")) as database:
        migrate(database)
        rig = LibraryRig(database, parser, None)
        document = rig.library.document
        read_outdated(rig.library)
        assert "once its source can be reached" in document("escalation.md").message
        write(folder, {"escalation.md": "Call Ann.", "new.md": "Not asked for."})
        read_outdated(rig.library)
        assert (document("escalation.md").text, document("escalation.md").message) == ("Call Ann.", None)
        assert "new.md" not in rig.filenames()
        assert document("do-you-ship-abroad-03db79.md").message is None
        assert "needs a fresh upload" in document("refunds.md").message
        rig.upload({"refunds.md": "Refunds take 9 days."})
        assert document("refunds.md").message is None


def test_a_long_scan_shows_its_pages_and_stops_with_its_engine_when_cancelled(keyword_rig):
    library, counts = keyword_rig.library, []

    def cancel_after_a_page(progress):
        counts.append((progress.pages_done, progress.pages_total))
        for job in library.jobs.running() if progress.pages_done else ():
            library.jobs.cancel(job.id)

    pages = [picture_of(lines(ERROR))] * 100
    assert keyword_rig.upload({"a.pdf": scan(*pages)}, on_progress=cancel_after_a_page) == {"a.pdf": "skipped"}
    assert (1, 100) in counts
    assert max(counts) < (100, 100)
    assert "tesseract" not in [child.name() for child in psutil.Process().children(recursive=True)]


def test_a_screenshot_is_context_whether_pasted_or_attached(parser):
    screenshot, mail = saved(picture_of(lines(ERROR), dpi=96)), EmailMessage()
    mail.set_content("What does this mean?")
    for picture in (screenshot, saved(picture_of([], dpi=10))):
        mail.add_attachment(picture, maintype="image", subtype="png", filename="image.png")
    tickets = Tickets(parser)
    assert tickets.read("image.png", screenshot) == f"```\n{ERROR}\n```"
    assert tickets.read("a.eml", mail.as_bytes()) == f"What does this mean?\n\n```\n{ERROR}\n```"
