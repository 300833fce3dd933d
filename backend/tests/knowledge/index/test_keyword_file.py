"""The copy of the keyword index that a large knowledge base starts from."""

import os

import pytest

from grounded.app.wiring import open_workspace
from grounded.core.callers import LOCAL_USER
from grounded.knowledge.index import index
from grounded.knowledge.index.keywords import KeywordIndex
from grounded.knowledge.types import INTERNAL_UPLOADS, Audience
from tests.support.documents import add
from tests.support.settings import settings_in

ARTICLES = {f"{animal}.md": f"The {animal} needs water." for animal in ("zebra", "camel", "llama")}


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "WORTH_SAVING", 2)
    settings = settings_in(tmp_path, embedding_model="none")
    with open_workspace(settings) as workspace:
        add(workspace, ARTICLES)
        workspace.index.warm()
    return settings


def found_after_a_start(settings, audience=Audience.TEAM):
    with open_workspace(settings) as workspace:
        return {passage.filename for passage in workspace.index.candidates("water", audience, 10).passages}


def test_a_start_builds_nothing_that_the_file_holds(settings, monkeypatch):
    monkeypatch.delattr(KeywordIndex, "_append")
    assert found_after_a_start(settings) == set(ARTICLES)


def test_a_start_follows_what_changed_and_drops_the_words_of_deleted_text(settings):
    file = settings.data_dir / "keywords.npz"
    with open_workspace(settings) as workspace:
        workspace.library.delete(add(workspace, ARTICLES)["zebra.md"].document_id, LOCAL_USER)
        add(workspace, {"otter.md": "The otter needs water."})
        add(workspace, {"camel.md": ARTICLES["camel.md"]}, source=INTERNAL_UPLOADS)
    assert b"zebra" in file.read_bytes()

    assert found_after_a_start(settings, Audience.CUSTOMERS) == {"llama.md", "otter.md"}
    assert found_after_a_start(settings) == {"camel.md", "llama.md", "otter.md"}
    assert b"zebra" not in file.read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: os.truncate(file, file.stat().st_size // 2),
        lambda file: file.write_bytes(file.read_bytes().replace(b"water", b"wafer")),
    ],
    ids=["cut in half", "one letter changed"],
)
def test_a_damaged_file_is_rebuilt(settings, damage):
    damage(settings.data_dir / "keywords.npz")
    assert found_after_a_start(settings) == set(ARTICLES)
