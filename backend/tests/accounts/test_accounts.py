from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy import select

from grounded.accounts.passwords import Passwords
from grounded.accounts.sessions import sessions as use_case
from grounded.app.tables import metadata
from grounded.app.wiring import open_server
from grounded.audit.types import AuditFilter
from grounded.core.callers import COMMAND_LINE, LOCAL_USER, WHOLE_SERVER, Identity, Role
from grounded.core.errors import (
    BusyError,
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    UnauthenticatedError,
)
from tests.support.accounts import PASSWORD
from tests.support.workspaces import settings_on

ADA = Identity(name="Ada", roles={WHOLE_SERVER: Role.ADMIN})
SAM = Identity(name="sam", roles={WHOLE_SERVER: Role.VIEWER})
HERE = "127.0.0.1"


@pytest.fixture(params=["sqlite", "postgresql"])
def opening(request, tmp_path, desk_clock):
    return lambda: open_server(settings_on(request.param, request, tmp_path), clock=desk_clock)


@pytest.fixture(scope="module")
def password_hash():
    """Made once, since Argon2 is slow on purpose."""
    return Passwords().hash(PASSWORD)


@pytest.fixture
def server(opening, password_hash):
    with opening() as server:
        for each in (ADA, SAM):
            server.accounts.add(each.name, each.caller.role, None, COMMAND_LINE)
            server.accounts.store.set_password(each.name, password_hash)
        yield server


@contextmanager
def later(clock, **time):
    clock.now += timedelta(**time)
    yield
    clock.now -= timedelta(**time)


def holder(server, credential):
    identity = server.sessions.identify(credential.secret)
    return identity and identity.name


def test_a_session_ends_with_its_time_or_by_signing_out(server, desk_clock):
    session = server.sessions.by_password("ADA", PASSWORD, HERE)
    token = server.accounts.issue_token("ada", "bot", COMMAND_LINE)
    with later(desk_clock, hours=11):
        assert holder(server, session) == "Ada"
    with later(desk_clock, hours=13):
        assert (holder(server, session), holder(server, token)) == (None, "Ada")
    server.sessions.end(session.secret)
    assert holder(server, session) is None


def test_a_token_expires_and_cannot_make_one_that_outlives_it(server, desk_clock):
    token = server.accounts.issue_token("ada", "", COMMAND_LINE, days=2)
    bearer = server.sessions.identify(token.secret)
    made = [server.accounts.issue_own_token(bearer, "", None, days) for days in (None, 30, 1)]
    with later(desk_clock, hours=47):
        assert [holder(server, each) for each in (token, *made)] == ["Ada", "Ada", "Ada", None]
    with later(desk_clock, hours=48):
        assert [holder(server, each) for each in (token, *made)] == [None] * 4
        assert server.accounts.tokens(ADA) == []
    for days in (0, -1, float("nan"), 1e9):
        with pytest.raises(InvalidInputError, match="A token lasts"):
            server.accounts.issue_token("ada", "", COMMAND_LINE, days=days)


def test_a_link_signs_in_once_and_soon_and_is_no_token(server, desk_clock):
    link = server.sessions.make_link("ada", COMMAND_LINE)
    assert holder(server, link) is None
    with later(desk_clock, minutes=11), pytest.raises(UnauthenticatedError):
        server.sessions.by_link(link.secret, HERE)
    session = server.sessions.by_link(link.secret, HERE)
    assert holder(server, session) == "Ada"
    for secret in (link.secret, session.secret):
        with pytest.raises(UnauthenticatedError):
            server.sessions.by_link(secret, HERE)


def test_no_password_or_credential_is_stored(server):
    server.accounts.add("kim", Role.VIEWER, PASSWORD, COMMAND_LINE)
    session = server.sessions.by_password("kim", PASSWORD, HERE)
    secrets = [PASSWORD, session.secret, server.accounts.issue_token("sam", "", SAM.caller).secret]
    with pytest.raises(UnauthenticatedError):
        server.sessions.by_password(PASSWORD, "typed into the wrong box", HERE)
    with server.directory.records.home.read() as connection:
        stored = str([connection.execute(select(table)).all() for table in metadata.sorted_tables])
    assert "$argon2id$" in stored
    assert not any(secret in stored for secret in secrets)


def test_changes_to_an_account_reach_its_sessions_and_tokens_at_once(server):
    accounts, sessions = server.accounts, server.sessions
    session, token = sessions.by_password("sam", PASSWORD, HERE), accounts.issue_token("sam", "", SAM.caller)
    accounts.set_role("sam", WHOLE_SERVER, Role.OPERATOR, ADA.caller)
    assert sessions.identify(session.secret).caller.role is Role.OPERATOR
    with pytest.raises(ForbiddenError):
        sessions.change_password("not this one", "another password", SAM.caller, HERE)
    renewed = sessions.change_password(PASSWORD, "another password", SAM.caller, HERE)
    assert (holder(server, session), holder(server, renewed)) == (None, "sam")
    accounts.set_role("sam", WHOLE_SERVER, None, ADA.caller)
    assert holder(server, renewed) is None
    with pytest.raises(ForbiddenError, match="no role"):
        sessions.by_password("sam", "another password", HERE)
    accounts.remove("sam", ADA.caller)
    accounts.add("sam", Role.VIEWER, None, ADA.caller)
    assert holder(server, token) is None


def test_a_token_is_revoked_by_its_owner_or_an_admin(server):
    accounts = server.accounts
    of_ada, of_sam = (accounts.issue_token(name, "", COMMAND_LINE) for name in ("Ada", "sam"))
    assert [token.id for token in accounts.tokens(SAM)] == [of_sam.id]
    with pytest.raises(NotFoundError):
        accounts.revoke_token(of_ada.id, SAM)
    accounts.revoke_token(of_sam.id, ADA)
    assert (holder(server, of_ada), holder(server, of_sam)) == ("Ada", None)


def test_a_team_cannot_lock_itself_out_or_open_itself_up(opening):
    with opening() as server:
        accounts = server.accounts
        for role, workspaces in ((Role.VIEWER, []), (Role.ADMIN, ["default"])):
            with pytest.raises(InvalidInputError, match="must be an admin"):
                accounts.add("sam", role, None, LOCAL_USER, workspaces)
        accounts.add("sam", Role.VIEWER, None, COMMAND_LINE)
        with pytest.raises(ConflictError, match="last account"):
            accounts.remove("sam", COMMAND_LINE)
        accounts.add("Ada", Role.ADMIN, None, COMMAND_LINE)
        with pytest.raises(ConflictError, match="only admin"):
            accounts.remove("ada", ADA.caller)
        for roles in ({WHOLE_SERVER: Role.VIEWER}, {"default": Role.ADMIN}):
            with pytest.raises(ConflictError, match="only admin"):
                accounts.set_roles("ada", roles, ADA.caller)
        with pytest.raises(ConflictError, match="already"):
            accounts.add("ADA", Role.VIEWER, None, ADA.caller)
        for name, password in (("(system)", PASSWORD), ("kim\n", PASSWORD), ("kim", "short")):
            with pytest.raises(InvalidInputError):
                accounts.add(name, Role.VIEWER, password, ADA.caller)
        for workspace in ("nowhere", WHOLE_SERVER):
            with pytest.raises(NotFoundError, match="no workspace"):
                accounts.add("kim", Role.VIEWER, None, ADA.caller, [workspace])


def test_wrong_passwords_are_slowed_and_right_ones_are_not(settings, monkeypatch):
    # So long that no wait ends during the test, however slow the machine.
    monkeypatch.setattr(use_case, "GUESSING_PERIOD_SECONDS", 86_400)
    monkeypatch.setattr(use_case, "GUESSES_FOR_A_NAME", 2)
    monkeypatch.setattr(use_case, "GUESSES_FROM_AN_ADDRESS", 3)
    with open_server(settings) as server:
        server.accounts.add("sam", Role.VIEWER, PASSWORD, COMMAND_LINE)
        for _ in range(3):
            server.sessions.by_password("sam", PASSWORD, HERE)
        for name in ("sam", "SAM", "nobody"):
            with pytest.raises(UnauthenticatedError, match="name or the password"):
                server.sessions.by_password(name, "a guess", HERE)
        for name, address in (("sam", "127.0.0.2"), ("kim", HERE)):
            with pytest.raises(BusyError):
                server.sessions.by_password(name, PASSWORD, address)


def test_retention_erases_old_details_of_the_servers_trail_and_keeps_its_chain(server, desk_clock):
    with later(desk_clock, days=31):
        server.accounts.add("kim", Role.VIEWER, None, COMMAND_LINE)
        server.trail.apply_retention(30)
    added = server.trail.events(COMMAND_LINE, AuditFilter(type="account_added"), limit=10).items
    assert [event.erased for event in added] == [False, True, True]
    assert server.trail.verify().intact
