"""Every kind of record is moved with its workspace, and every one that holds a customer's words can be erased."""

from datetime import UTC, datetime, timedelta

from grounded.app.backup import back_up, restore
from tests.support.accounts import stored_bytes
from tests.support.marker import CUSTOMER_MARKER, MARKER, contents, declare, use_everything, use_history
from tests.support.workspaces import open_company, settings_on


def stored(word, settings):
    return word.lower().encode() in stored_bytes(settings.data_dir).lower()


def test_every_row_moves_to_postgresql_and_back_and_retention_then_erases_the_customers(request, tmp_path, desk_clock):
    desk_clock.now = datetime.now(UTC)
    first = settings_on("sqlite", request, tmp_path / "first", **declare(tmp_path, "default"))
    with open_company(first) as company:
        use_everything(company.hire("insider", "admin"), company.workspace("default"))
        rows = contents(company, "default")
        back_up(company.server.directory, tmp_path / "first.db", "default")
    assert all(rows[table] for table in ("solved_tickets", "suggestions", "trial_tickets", "applied_thresholds"))

    with open_company(settings_on("postgresql", request, tmp_path / "second")) as company:
        restore(tmp_path / "first.db", company.server.directory, "moved")
        back_up(company.server.directory, tmp_path / "second.db")

    last = settings_on("sqlite", request, tmp_path / "last", retention_days=30)
    with open_company(last, clock=desk_clock) as company:
        restore(tmp_path / "second.db", company.server.directory)
        assert contents(company, "moved") == rows
        assert stored(CUSTOMER_MARKER, last)
        desk_clock.now += timedelta(days=31)
        company.workspace("moved").erasure.apply_retention()
        assert (stored(CUSTOMER_MARKER, last), stored(MARKER, last)) == (False, True)
        assert company.workspace("moved").audit.verify().intact


def test_deleting_imported_tickets_or_a_trial_reaches_their_bytes(request, tmp_path):
    settings = settings_on("sqlite", request, tmp_path)
    with open_company(settings, "beta") as company:
        admin = company.hire("insider", "admin", "beta")
        admin.upload({"refunds.md": "# Refunds\n\nA refund takes 5 days."})
        for order in (1, -1):
            first, last = ["suggestions", f"trials/{use_history(admin, company.workspace('beta'))}"][::order]
            admin.call("DELETE", first)
            assert stored(CUSTOMER_MARKER, settings)
            admin.call("DELETE", last)
            assert not stored(CUSTOMER_MARKER, settings)
