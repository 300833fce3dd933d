import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grounded.core.callers import LOCAL_USER
from grounded.core.errors import ConflictError, NotFoundError, UnavailableError
from grounded.knowledge.library.writer import DocumentWriter
from grounded.knowledge.types import INTERNAL_UPLOADS, SAMPLES, Audience, DocumentFilter
from tests.support.files import zipped
from tests.support.library import LibraryRig, NotingEmbedder, write

REFUNDS = "Refunds take 30 days."
LOGIN = "Sign in with a key."


def test_an_edit_replaces_the_old_text_and_embeds_only_what_changed(rig):
    article = "## Refunds\n\nRefunds take {} days.\n\n## Login\n\nSign in with a key."
    assert rig.upload({"a.md": article.format(30)}) == {"a.md": "added"}
    kept = rig.index.candidates("key", Audience.TEAM, 1).passages[0].chunk_id
    rig.embedder.texts.clear()

    assert rig.upload({"a.md": article.format(30)}) == {"a.md": "unchanged"}
    assert rig.upload({"a.md": article.format(9)}) == {"a.md": "updated"}
    assert rig.embedder.texts == ["Refunds\nRefunds take 9 days."]
    assert rig.found("refunds") == [("a.md", "Refunds take 9 days."), ("a.md", LOGIN)]
    assert rig.index.chunk(kept).text == LOGIN


def test_a_twin_is_embedded_once_shown_once_and_outlives_the_other(rig):
    assert rig.upload({"a.md": REFUNDS, "b.md": REFUNDS}) == {"a.md": "added", "b.md": "duplicate"}
    assert rig.embedder.texts == [REFUNDS]
    assert rig.found("refunds") == [("a.md", REFUNDS)]
    rig.library.delete(rig.library.document("a.md").id, LOCAL_USER)
    assert rig.found("refunds") == [("b.md", REFUNDS)]


def test_two_uploads_of_one_file_at_once_make_one_document(database, parser, models):
    both_have_read = threading.Barrier(2)
    processes = [
        LibraryRig(database, parser, models.embedder, give_way=lambda: both_have_read.wait(60)) for _ in range(2)
    ]
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda process: process.upload({"a.md": REFUNDS})["a.md"], processes))
    assert sorted(results) == ["added", "unchanged"]
    assert processes[0].filenames() == ["a.md"]
    assert processes[1].found("refunds") == [("a.md", REFUNDS)]


def test_an_entry_that_is_deleted_while_it_is_being_reused_is_stored_again(rig):
    rig.upload({"a.md": f"## One\n\n{REFUNDS}"})
    embed, twin = rig.embedder.embed, rig.library.document("a.md").id

    def delete_and_embed(texts):
        rig.embedder.embed = embed
        rig.library.delete(twin, LOCAL_USER)
        return embed(texts)

    rig.embedder.embed = delete_and_embed
    rig.upload({"b.md": f"## One\n\n{REFUNDS}\n\n## Two\n\n{LOGIN}"})
    assert rig.found("refunds")[0] == ("b.md", REFUNDS)


def test_a_failed_update_keeps_the_last_good_version(rig):
    rig.upload({"a.md": REFUNDS})
    assert rig.upload({"a.md": b"", "b.doc": b"x", "c.md": LOGIN}) == {
        "a.md": "failed",
        "b.doc": "failed",
        "c.md": "added",
    }
    kept, never_read = rig.library.documents(DocumentFilter(problems=True)).items
    assert (kept.status, never_read.status) == ("ready", "failed")
    assert "last good version" in kept.message
    assert rig.found("refunds")[0] == ("a.md", REFUNDS)
    assert [(source.documents, source.problems) for source in rig.library.sources()] == [(3, 2)]

    rig.upload({"a.md": REFUNDS})
    assert rig.library.document("a.md").message is None


def test_a_write_that_breaks_off_leaves_the_document_as_it_was(rig, monkeypatch):
    def fail(*_):
        raise UnavailableError("The disk is full.")

    rig.upload({"a.md": REFUNDS})
    monkeypatch.setattr(DocumentWriter, "_write_chunks", fail)
    with pytest.raises(UnavailableError):
        rig.upload({"a.md": LOGIN})
    assert rig.library.document("a.md").text == REFUNDS
    assert rig.found("refunds") == [("a.md", REFUNDS)]


def test_uploading_a_file_again_as_internal_hides_it_from_customers(rig):
    rig.upload({"a.md": REFUNDS})
    rig.upload({"a.md": REFUNDS}, source=INTERNAL_UPLOADS)
    assert rig.found("refunds") == [("a.md", REFUNDS)]
    assert rig.found("refunds", Audience.CUSTOMERS) == rig.library.visible(Audience.CUSTOMERS) == []
    with pytest.raises(NotFoundError):
        rig.library.document("a.md", Audience.CUSTOMERS)


@pytest.mark.parametrize(("name", "pack"), [("a.md", str.encode), ("a.zip", lambda text: zipped({"a.md": text}))])
def test_a_new_version_keeps_the_internal_mark_until_it_is_lifted(keyword_rig, name, pack):
    def marks_after(text, internal):
        keyword_rig.library.upload_marked({name: pack(text)}, LOCAL_USER, internal)
        return [document.internal for document in keyword_rig.library.documents().items]

    assert marks_after("One.", internal=True) == marks_after("Two.", internal=None) == [True]
    assert marks_after("Two.", internal=False) == [False]


def test_documents_are_searched_filtered_and_paged(rig, folder):
    rig.upload({"a.md": "# Café 100% rules\n\nText.", "b.md": LOGIN, "c.txt": b""})
    rig.sync(write(folder, {"b.md": REFUNDS}))
    library = rig.library

    def names(**wanted):
        return [document.filename for document in library.documents(DocumentFilter(**wanted)).items]

    assert names(words="CAFÉ a.md") == names(words="%") == ["a.md"]
    assert names(status="failed") == ["c.txt"]
    assert names(source_id=library.sources()[0].id) == ["b.md"]
    first = library.documents(limit=2)
    second = library.documents(limit=2, cursor=first.next_cursor)
    assert [document.filename for document in first.items + second.items] == ["a.md", "b.md", "b.md", "c.txt"]
    assert (first.total, second.next_cursor) == (4, None)
    assert library.headings([first.items[0].id]) == {first.items[0].id: ["Café 100% rules"]}
    with pytest.raises(ConflictError):
        library.document("b.md")


def test_another_embedder_is_never_mixed_in(rig, database, parser, models):
    rig.upload({"a.md": REFUNDS})
    restarted = LibraryRig(database, parser, NotingEmbedder(models.embedder, name="another/model"))
    restarted.upload({"b.md": LOGIN})
    with pytest.raises(UnavailableError, match="grounded reindex"):
        restarted.found("refunds")

    assert [file.filename for file in restarted.library.reindex(LOCAL_USER).files] == ["a.md"]
    assert restarted.found("refunds") == [("a.md", REFUNDS), ("b.md", LOGIN)]


def test_samples_are_loaded_once_and_stay_removed(keyword_rig):
    library = keyword_rig.library
    assert len(library.load_samples_once(LOCAL_USER).files) >= 15
    library.remove_source(SAMPLES.id, LOCAL_USER)
    library.load_samples_once(LOCAL_USER)
    assert not library.samples_loaded()
    library.load_samples(LOCAL_USER)
    assert library.samples_loaded()


def test_a_name_is_only_a_label(keyword_rig):
    keyword_rig.upload({"../../etc/a.md": REFUNDS, "b\0\n.MD": LOGIN, "help\\c.md": "Text."})
    assert keyword_rig.filenames() == ["b  .MD", "etc/a.md", "help/c.md"]


def reports(rig, files, internal=None):
    encoded = {name: text.encode() for name, text in files.items()}
    return {file.filename: file for file in rig.library.upload_marked(encoded, LOCAL_USER, internal).files}


def test_a_file_of_a_dropped_folder_is_named_when_it_comes_again_alone(rig):
    rig.upload({"help/index.md": LOGIN, "help/billing/index.md": "Pay.", "help/refunds.md": REFUNDS})
    again = reports(rig, {"refunds.md": "Refunds take 9 days.", "help/shipping/index.md": "Ship."})
    assert [one.filename for one in again["refunds.md"].namesakes] == ["help/refunds.md"]
    assert "help/refunds.md" in again["refunds.md"].message
    assert again["help/shipping/index.md"].namesakes == ()


@pytest.mark.parametrize("first_is_internal", [False, True])
def test_a_public_copy_of_an_internal_text_is_named_and_can_be_marked(rig, first_is_internal):
    reports(rig, {"a.md": REFUNDS}, first_is_internal)
    copy = reports(rig, {"b.md": REFUNDS}, not first_is_internal)["b.md"]
    assert "public copy" in copy.message
    (public,) = copy.public_copies
    assert rig.library.marked(public, LOCAL_USER, internal=True).internal
    assert (rig.filenames(), rig.found("refunds", Audience.CUSTOMERS)) == (["a.md", "b.md"], [])
    assert rig.found("refunds") == [("a.md", REFUNDS)]


def test_a_file_that_comes_again_as_internal_is_no_copy_of_itself(keyword_rig):
    reports(keyword_rig, {"a.md": REFUNDS})
    assert reports(keyword_rig, {"a.md": REFUNDS}, internal=True)["a.md"].message is None


def test_a_dropped_folder_fares_as_it_would_in_a_sync(keyword_rig):
    clutter = dict.fromkeys(["help/Thumbs.db", "help/~$terms.docx", "help/site.css", "help/logo.png", "~$a.docx"], "x")
    assert keyword_rig.upload({"help/a.md": REFUNDS, **clutter}) == {
        "help/a.md": "added",
        **dict.fromkeys(["help/site.css", "help/logo.png", "~$a.docx"], "skipped"),
    }
    assert keyword_rig.filenames() == ["help/a.md"]


def test_half_an_emoji_in_a_title_stops_no_file(rig, folder):
    files = {"a.md": f'---\ntitle: "Party \\ud83c"\nslug: "\\ud83c"\n---\n{REFUNDS}', "b.md": LOGIN}
    assert rig.sync(write(folder, files), base_url="https://example.com") == {"a.md": "added", "b.md": "added"}
