import os
import random
import zipfile

import pytest

from grounded.core.errors import InvalidInputError, NotFoundError
from grounded.knowledge.sources import archive, listing
from grounded.knowledge.sources import folder as folders
from grounded.knowledge.types import Audience
from tests.support.files import zipped
from tests.support.library import write

REFUNDS = "# Refunds\n\nThey take 14 days."
LOGIN = "Sign in with a key."


def test_a_sync_adds_updates_and_removes(rig, folder):
    write(folder, {"billing/a.md": REFUNDS, "b.md": LOGIN, "c.md": "Old news.", "d.md": "Stays."})
    assert set(rig.sync(folder).values()) == {"added"}
    (folder / "billing/a.md").rename(folder / "moved.md")
    (folder / "c.md").unlink()
    write(folder, {"b.md": "Sign in with a code."})
    rig.embedder.texts.clear()

    assert rig.sync(folder) == {
        "b.md": "updated",
        "d.md": "unchanged",
        "moved.md": "added",
        "billing/a.md": "removed",
        "c.md": "removed",
    }
    assert rig.embedder.texts == ["Sign in with a code."]


def test_an_unchanged_file_is_not_read_and_a_bad_one_fails_on_every_sync(keyword_rig, folder, monkeypatch):
    monkeypatch.setattr(folders, "SETTLING_NS", -1)
    keyword_rig.sync(write(folder, {"a.md": REFUNDS, "b.doc": b"old"}))
    monkeypatch.setattr(folders, "read_file", lambda path: pytest.fail(f"{path} was read"))
    assert keyword_rig.sync(folder) == {"a.md": "unchanged", "b.doc": "failed"}


def test_an_edit_that_keeps_size_and_time_is_noticed(keyword_rig, folder):
    keyword_rig.sync(write(folder, {"a.md": "30 days."}))
    before = (folder / "a.md").stat()
    write(folder, {"a.md": "14 days."})
    os.utime(folder / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert keyword_rig.sync(folder) == {"a.md": "updated"}


def test_one_bad_file_does_not_stop_the_others(keyword_rig, folder):
    files = {"a.txt": "Café".encode("cp1252"), "b.txt": "Zürich".encode("utf-16"), "d.md": LOGIN}
    write(folder, files | {"c.txt": random.Random(1).randbytes(999)})
    assert keyword_rig.sync(folder) == {"a.txt": "added", "b.txt": "added", "c.txt": "failed", "d.md": "added"}
    assert "binary" in keyword_rig.library.document("c.txt").message


def test_clutter_and_ignored_files_are_left_out(keyword_rig, folder):
    clutter = dict.fromkeys([".git/a.md", ".a.md", "~$a.docx", "a.md~", "drafts/a.md", "x/a.old.md"], LOGIN)
    write(folder, clutter | {"a.md": REFUNDS, "logo.png": b"png", ".groundedignore": "drafts/\r\n"})
    assert keyword_rig.sync(folder, ignore=["*.old.md"]) == {"a.md": "added", "logo.png": "skipped"}
    assert keyword_rig.sync(folder) == {"a.md": "unchanged", "logo.png": "skipped"}


def test_no_link_leads_outside(keyword_rig, folder, tmp_path):
    outside = write(tmp_path / "outside", {"secret.md": LOGIN})
    write(folder, {"a.md": REFUNDS})
    for name, target in {"file.md": outside / "secret.md", "folder": outside, "loop": folder, "b.md": "a.md"}.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.md")
    keyword_rig.sync(folder)
    assert keyword_rig.filenames() == ["a.md", "b.md"]


@pytest.mark.parametrize("mount_point", [None, {}, {".DS_Store": ""}])
def test_a_missing_folder_removes_nothing(keyword_rig, folder, mount_point):
    keyword_rig.sync(write(folder, {"a.md": REFUNDS}))
    folder.rename(folder.with_name("elsewhere"))
    if mount_point is not None:
        folder.mkdir()
        write(folder, mount_point)
    with pytest.raises(NotFoundError, match="othing was removed"):
        keyword_rig.sync(folder)
    assert keyword_rig.filenames() == ["a.md"]


def test_a_folder_remembers_its_mark_and_its_address(rig, folder):
    rig.sync(write(folder, {"a.md": REFUNDS}))
    assert rig.sync(folder, internal=True, base_url="https://example.com/help") == {"a.md": "updated"}
    assert rig.sync(folder) == {"a.md": "unchanged"}
    assert rig.library.document("a.md").url == "https://example.com/help/a"
    assert rig.found("refunds", Audience.CUSTOMERS) == []
    rig.sync(folder, internal=False)
    assert rig.found("refunds", Audience.CUSTOMERS) == [("a.md", "They take 14 days.")]
    with pytest.raises(InvalidInputError, match="https://"):
        rig.sync(folder, base_url="example.com")


def test_an_archive_is_read_member_by_member(keyword_rig):
    members = {"help/a.md": REFUNDS, "inner.zip": zipped({"b.txt": LOGIN}), "__MACOSX/._a.md": b"\0", "c.doc": b"x"}
    assert keyword_rig.upload({"all.ZIP": zipped(members), "z.md": "Apart."}) == {
        "all.ZIP/help/a.md": "added",
        "all.ZIP/inner.zip/b.txt": "added",
        "all.ZIP/c.doc": "failed",
        "z.md": "added",
    }
    assert keyword_rig.upload({"all.ZIP": zipped(members)[:60]}) == {"all.ZIP": "failed"}
    assert len(keyword_rig.found("refunds key")) == 2
    keyword_rig.upload({"all.ZIP": zipped({"help/a.md": REFUNDS})})
    assert keyword_rig.filenames() == ["all.ZIP/help/a.md", "z.md"]


def test_no_path_in_an_archive_leads_outside(keyword_rig):
    link = zipfile.ZipInfo("link.md")
    link.external_attr = 0o120777 << 16
    members = {"../up.md": LOGIN, "/root.md": LOGIN, "C:\\drive.md": LOGIN, link: "../up.md"}
    assert set(keyword_rig.upload({"a.zip": zipped(members)}).values()) == {"skipped"}


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (archive, "MOST_MEMBERS", "more than 1 files"),
        (archive, "LARGEST_UNPACKED", "unpacks to more"),
        (archive, "DEEPEST", "nested"),
        (listing, "LARGEST_FILE", "larger than"),
    ],
)
def test_past_a_limit_a_file_is_refused(keyword_rig, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 1)
    keyword_rig.upload({"a.zip": zipped({"a.md": REFUNDS, "b.zip": zipped({"b.md": LOGIN})})})
    assert any(cause in (document.message or "") for document in keyword_rig.library.documents().items)


def test_deleting_the_last_file_removes_its_document(keyword_rig, folder):
    folder.mkdir()
    assert keyword_rig.sync(folder) == {}
    keyword_rig.sync(write(folder, {"a.md": REFUNDS}))
    (folder / "a.md").unlink()
    assert keyword_rig.sync(folder) == {"a.md": "removed"}


def test_the_folder_beside_a_saved_page_is_left_out(keyword_rig, folder):
    files = {"x/a.html": LOGIN, "x/a_files/chat.html": "Chat now.", "x/b_files/b.md": REFUNDS}
    assert list(keyword_rig.sync(write(folder, files))) == ["x/a.html", "x/b_files/b.md"]
    assert list(keyword_rig.upload({"z.zip": zipped(files)})) == ["z.zip/x/a.html", "z.zip/x/b_files/b.md"]


@pytest.mark.parametrize(
    ("written", "encoding", "name"),
    [
        ("Hilfe/Ru\u0308ckgabe.md", "utf-8", "Hilfe/Rückgabe.md"),
        ("Hilfe\\Größe.md", "cp437", "Hilfe/Größe.md"),
        ("返金について.md", "cp932", "返金について.md"),
    ],
)
def test_a_zip_from_macos_or_windows_keeps_its_names(keyword_rig, written, encoding, name):
    raw = written.encode(encoding)
    stand_in = "x" * len(raw)
    packed = zipped({stand_in: LOGIN, "Hilfe\\": ""}).replace(stand_in.encode(), raw)
    assert keyword_rig.upload({"a.zip": packed}) == {f"a.zip/{name}": "added"}


def test_a_new_tokenizer_gives_an_unchanged_file_new_terms(keyword_rig, folder, monkeypatch):
    keyword_rig.sync(write(folder, {"a.md": REFUNDS}))
    monkeypatch.setattr("grounded.knowledge.index.types.TOKENIZER_VERSION", 2)
    monkeypatch.setattr("grounded.knowledge.library.indexer.terms", lambda _: ["zebra"])
    assert keyword_rig.found("refunds")

    keyword_rig.sync(folder)
    assert keyword_rig.found("zebra")
    assert not keyword_rig.found("refunds")
