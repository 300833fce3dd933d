import shutil

import pytest

from grounded.app.wiring import open_workspace
from grounded.core.callers import LOCAL_USER
from grounded.knowledge.types import INTERNAL_UPLOADS, Audience
from tests.support.documents import add
from tests.support.settings import settings_in

REFUNDS = "# Refunds\n\nA refund reaches your card within 14 days."
PASSWORDS = "# Passwords\n\nSelect Forgot password to reset it."
# Shares no word with the article, so only its vector can find it.
MONEY_BACK = "getting my money back"


def found(workspace, query, audience=Audience.TEAM):
    return workspace.index.candidates(query, audience, 10).passages


def filenames(workspace, query, audience=Audience.TEAM):
    return [passage.filename for passage in found(workspace, query, audience)]


@pytest.fixture(params=["one machine", "team"])
def settings(request, tmp_path):
    if request.param == "one machine":
        return settings_in(tmp_path / "data")
    servers = {
        "database_url": request.getfixturevalue("postgres").new_database(),
        "chroma_url": request.getfixturevalue("chroma_url"),
    }
    return settings_in(tmp_path / "data", **servers)


def test_scores_fuse_55_to_45_and_do_not_rise_for_the_best_of_poor_hits(workspace):
    add(workspace, {"passwords.md": PASSWORDS})
    [poor] = found(workspace, "Can I get a refund for my account?")
    [good] = found(workspace, "reset a forgotten password")

    assert poor.bm25_score == 0
    assert poor.combined_score < 0.3 < good.combined_score
    assert good.combined_score == pytest.approx(0.55 * good.vector_score + 0.45 * good.bm25_score)


def test_each_process_sees_the_others_changes_and_ranks_alike(settings, models):
    with (
        open_workspace(settings, keeps_index=True, models=models) as server,
        open_workspace(settings, keeps_index=True, models=models) as command,
    ):
        add(server, {"passwords.md": PASSWORDS})
        refunds = add(command, {"refunds.md": REFUNDS})["refunds.md"]
        assert filenames(server, MONEY_BACK)[0] == "refunds.md"
        assert found(server, "refund password") == found(command, "refund password")

        command.library.delete(refunds.document_id, LOCAL_USER)
        assert filenames(server, "refund password") == filenames(command, "refund password") == ["passwords.md"]


def test_twins_are_found_once_and_outlive_each_other(workspace):
    twins = add(workspace, {"a.md": REFUNDS, "b.md": REFUNDS})
    assert filenames(workspace, "refund") == ["a.md"]
    workspace.library.delete(twins["a.md"].document_id, LOCAL_USER)
    assert filenames(workspace, "refund") == ["b.md"]


def test_twins_that_are_titled_by_their_filenames_are_found_once(workspace):
    add(workspace, dict.fromkeys(["refunds.txt", "policy.txt"], "A refund reaches your card within 14 days."))
    assert len(filenames(workspace, "refund")) == 1


def test_an_internal_document_changes_nothing_that_customers_get(workspace):
    add(workspace, {"refunds.md": REFUNDS, "passwords.md": PASSWORDS})
    before = workspace.index.candidates("refund", Audience.CUSTOMERS, 10), workspace.index.snapshot(Audience.CUSTOMERS)

    add(
        workspace,
        {"staff.md": "# Staff\n\nRefund any refund request at once.", "a.md": REFUNDS},
        source=INTERNAL_UPLOADS,
    )

    after = workspace.index.candidates("refund", Audience.CUSTOMERS, 10), workspace.index.snapshot(Audience.CUSTOMERS)
    assert after == before
    assert {"staff.md", "refunds.md"} <= set(filenames(workspace, "refund"))


def test_a_chroma_left_from_another_record_is_brought_in_line(tmp_path, models):
    first, second = settings_in(tmp_path / "first"), settings_in(tmp_path / "second")
    for settings, texts in ((first, {"passwords.md": PASSWORDS}), (second, {"refunds.md": REFUNDS})):
        with open_workspace(settings, keeps_index=True, models=models) as workspace:
            add(workspace, texts)
    shutil.copy(second.data_dir / "grounded.db", first.data_dir)

    with open_workspace(first, keeps_index=True, models=models) as workspace:
        findings = workspace.index.candidates(MONEY_BACK, Audience.TEAM, 10)

    assert [passage.filename for passage in findings.passages] == ["refunds.md"]
    assert [(check.name, check.hits) for check in findings.checked] == [("keywords", 0), ("vectors", 1)]
