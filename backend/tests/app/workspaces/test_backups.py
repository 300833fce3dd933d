import pytest

from grounded.app import backup
from grounded.app.backup import back_up, restore
from grounded.app.wiring import open_server
from grounded.core.errors import ConflictError, NotFoundError
from tests.support.settings import settings_in
from tests.support.workspaces import Member, open_company, settings_on


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A backup of a whole server, one of each workspace, and the headers of beta's admin."""
    folder = tmp_path_factory.mktemp("backups")
    with open_company(settings_in(folder / "data", embedding_model="none"), "beta", "gamma") as company:
        admins = {name: company.hire(f"{name}-admin", "admin", name) for name in ("default", "beta", "gamma")}
        for name, admin in admins.items():
            admin.upload({f"{name}.md": f"# Refunds\n\nA refund is paid in {name}corns."})
            back_up(company.server.directory, folder / f"{name}.db", name)
        admins["beta"].ask("How is a refund paid?")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(backup, "PIECE_BYTES", 100_000)
            back_up(company.server.directory, folder / "all.db")
    return folder, admins["beta"].headers


def test_a_backup_of_one_workspace_holds_no_other_and_no_account(made):
    folder, _ = made
    for name in ("default", "beta"):
        stored = (folder / f"{name}.db").read_bytes()
        assert [each for each in ("default", "beta", "gamma") if f"{each}corns".encode() in stored] == [name]
        assert b"gamma-admin" not in stored


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
def test_a_whole_server_is_restored_with_its_workspaces_roles_and_chains(made, store, request, tmp_path):
    folder, headers = made
    with open_company(settings_on(store, request, tmp_path)) as company:
        restore(folder / "all.db", company.server.directory)
        admin = Member(company.client, headers)
        assert admin.items("workspaces") == [{"id": "beta", "name": "Beta"}]
        assert "betacorns" in admin.ask("How is a refund paid?")["answer"]
        assert admin.call("GET", "audit/verify")["intact"]
        assert company.server.trail.verify().intact
        assert company.hire("owner", "admin").inside("gamma").items("documents", "filename") == ["gamma.md"]
        back_up(company.server.directory, tmp_path / "again.db", "gamma")
    assert b"gammacorns" in (tmp_path / "again.db").read_bytes()


def test_one_workspace_is_restored_beside_others_and_never_over_one(made, request, tmp_path):
    folder, _ = made
    with open_company(settings_on("sqlite", request, tmp_path), "empty") as company:
        directory, owner = company.server.directory, company.hire("owner", "admin")
        for file, into in (("beta.db", "moved"), ("beta.db", "empty"), ("all.db", "gamma")):
            restore(folder / file, directory, into)
        restored = {name: owner.inside(name).items("documents", "filename") for name in directory.ids()}
        assert restored == {"default": [], "empty": ["beta.md"], "gamma": ["gamma.md"], "moved": ["beta.md"]}
        assert owner.items("workspaces", "name") == ["Default", "Empty", "Gamma", "Beta"]
        assert owner.items("accounts", "name") == ["owner"]
        with pytest.raises(ConflictError, match="not empty"):
            restore(folder / "gamma.db", directory, "moved")
        with pytest.raises(NotFoundError, match="holds default, beta, gamma"):
            restore(folder / "all.db", directory, "delta")


def test_a_restore_that_fails_part_of_the_way_leaves_nothing(made, tmp_path, monkeypatch):
    folder, _ = made
    copy, copies = backup._copy, []

    def copy_only_one(*arguments):
        copies.append(arguments)
        if len(copies) > 1:
            raise KeyboardInterrupt
        copy(*arguments)

    with open_server(settings_in(tmp_path)) as server:
        monkeypatch.setattr(backup, "_copy", copy_only_one)
        with pytest.raises(KeyboardInterrupt):
            restore(folder / "all.db", server.directory)
        assert (server.directory.ids(), list(tmp_path.glob("workspaces/*"))) == (["default"], [])
