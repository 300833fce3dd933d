"""The embedded Chroma's files are damaged, and the record is whole."""

import os

import numpy as np
import pytest

from grounded.app.wiring import open_workspace
from grounded.core.errors import UnavailableError
from grounded.core.health import Dependency
from grounded.knowledge.index.scan import ScanIndex
from grounded.knowledge.types import Audience
from tests.support.documents import add
from tests.support.traffic import COVERED, REFUNDS


def cut_in_half(folder):
    file = folder / "chroma.sqlite3"
    os.truncate(file, file.stat().st_size // 2)


def overwrite(folder):
    for file in folder.rglob("*.*"):
        file.write_bytes(np.random.default_rng(7).bytes(file.stat().st_size))


@pytest.mark.parametrize("damage", [cut_in_half, overwrite])
@pytest.mark.parametrize("first", ["search", "health", "rebuild"])
def test_whatever_meets_a_damaged_index_first_rebuilds_it(settings, models, damage, first):
    with open_workspace(settings, keeps_index=True, models=models) as workspace:
        add(workspace, {"refunds.md": REFUNDS})
        workspace.index.catch_up()
    damage(settings.data_dir / "chroma")

    with open_workspace(settings, keeps_index=True, models=models) as workspace:
        if first == "health":
            assert workspace.index.health().status == "ok"
        elif first == "rebuild":
            workspace.index.rebuild()
        findings = workspace.index.candidates(COVERED, Audience.TEAM, 10)
    assert {check.name: check.hits for check in findings.checked}["vectors"] == 1


def test_health_is_down_for_as_long_as_a_question_would_fail(settings, models, monkeypatch):
    """The index can still be read, as on a full disk, but it cannot take the new document."""

    def refusing(*_):
        raise UnavailableError("It takes no more.")

    with open_workspace(settings, models=models) as workspace:
        with monkeypatch.context() as patch:
            patch.setattr(ScanIndex, "upsert", refusing)
            add(workspace, {"refunds.md": REFUNDS})
            assert workspace.index.health() == Dependency(status="down", detail="It takes no more.")
        assert workspace.index.health().status == "ok"


def test_health_does_not_wait_for_an_index_that_is_loading(workspace):
    workspace.index.expect_warming()
    assert workspace.index.health().status == "loading"
    workspace.index.warm()
    assert workspace.index.health().status == "ok"
