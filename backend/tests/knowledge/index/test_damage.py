"""The embedded Chroma's files are damaged, and the record is whole."""

import os

import numpy as np
import pytest

from grounded.app.wiring import open_workspace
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
