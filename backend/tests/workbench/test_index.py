import shutil

import pytest

from grounded.domain.callers import LOCAL_USER
from grounded.domain.documents import INTERNAL_UPLOADS
from grounded.domain.evidence import Audience
from grounded.wiring import open_workbench
from tests.support.documents import add
from tests.support.settings import settings_in

REFUNDS = "# Refunds\n\nA refund reaches your card within 14 days."
PASSWORDS = "# Passwords\n\nSelect Forgot password to reset it."
# Shares no word with the article, so only its vector can find it.
MONEY_BACK = "getting my money back"


def found(workbench, query, audience=Audience.TEAM):
    return workbench.index.candidates(query, audience, 10).passages


def filenames(workbench, query, audience=Audience.TEAM):
    return [passage.filename for passage in found(workbench, query, audience)]


@pytest.fixture(params=["one machine", "team"])
def settings(request, tmp_path):
    if request.param == "one machine":
        return settings_in(tmp_path / "data")
    servers = {
        "database_url": request.getfixturevalue("postgres").new_database(),
        "chroma_url": request.getfixturevalue("chroma_url"),
    }
    return settings_in(tmp_path / "data", **servers)


def test_scores_fuse_55_to_45_and_do_not_rise_for_the_best_of_poor_hits(workbench):
    add(workbench, {"passwords.md": PASSWORDS})
    [poor] = found(workbench, "Can I get a refund for my account?")
    [good] = found(workbench, "reset a forgotten password")

    assert poor.bm25_score == 0
    assert poor.combined_score < 0.3 < good.combined_score
    assert good.combined_score == pytest.approx(0.55 * good.vector_score + 0.45 * good.bm25_score)


def test_each_process_sees_the_others_changes_and_ranks_alike(settings, models):
    with (
        open_workbench(settings, keeps_index=True, models=models) as server,
        open_workbench(settings, keeps_index=True, models=models) as command,
    ):
        add(server, {"passwords.md": PASSWORDS})
        refunds = add(command, {"refunds.md": REFUNDS})["refunds.md"]
        assert filenames(server, MONEY_BACK)[0] == "refunds.md"
        assert found(server, "refund password") == found(command, "refund password")

        command.library.delete(refunds.document_id, LOCAL_USER)
        assert filenames(server, "refund password") == filenames(command, "refund password") == ["passwords.md"]


def test_twins_are_found_once_and_outlive_each_other(workbench):
    twins = add(workbench, {"a.md": REFUNDS, "b.md": REFUNDS})
    assert filenames(workbench, "refund") == ["a.md"]
    workbench.library.delete(twins["a.md"].document_id, LOCAL_USER)
    assert filenames(workbench, "refund") == ["b.md"]


def test_twins_that_are_titled_by_their_filenames_are_found_once(workbench):
    add(workbench, dict.fromkeys(["refunds.txt", "policy.txt"], "A refund reaches your card within 14 days."))
    assert len(filenames(workbench, "refund")) == 1


def test_an_internal_document_changes_nothing_that_customers_get(workbench):
    add(workbench, {"refunds.md": REFUNDS, "passwords.md": PASSWORDS})
    before = workbench.index.candidates("refund", Audience.CUSTOMERS, 10), workbench.index.snapshot(Audience.CUSTOMERS)

    add(
        workbench,
        {"staff.md": "# Staff\n\nRefund any refund request at once.", "a.md": REFUNDS},
        source=INTERNAL_UPLOADS,
    )

    after = workbench.index.candidates("refund", Audience.CUSTOMERS, 10), workbench.index.snapshot(Audience.CUSTOMERS)
    assert after == before
    assert {"staff.md", "refunds.md"} <= set(filenames(workbench, "refund"))


def test_a_chroma_left_from_another_record_is_brought_in_line(tmp_path, models):
    first, second = settings_in(tmp_path / "first"), settings_in(tmp_path / "second")
    for settings, texts in ((first, {"passwords.md": PASSWORDS}), (second, {"refunds.md": REFUNDS})):
        with open_workbench(settings, keeps_index=True, models=models) as workbench:
            add(workbench, texts)
    shutil.copy(second.data_dir / "grounded.db", first.data_dir)

    with open_workbench(first, keeps_index=True, models=models) as workbench:
        findings = workbench.index.candidates(MONEY_BACK, Audience.TEAM, 10)

    assert [passage.filename for passage in findings.passages] == ["refunds.md"]
    assert [(check.name, check.hits) for check in findings.checked] == [("keywords", 0), ("vectors", 1)]
