from datetime import timedelta

import pytest
from sqlalchemy import select

from grounded.accounts import accounts as use_case
from grounded.accounts.accounts import Accounts
from grounded.accounts.store import AccountStore
from grounded.app.tables import metadata
from grounded.app.wiring import now
from grounded.audit.store import AuditStore
from grounded.audit.trail import AuditTrail
from grounded.core.callers import COMMAND_LINE, LOCAL_USER, Caller, Role
from grounded.core.errors import (
    BusyError,
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    UnauthenticatedError,
)
from tests.support.accounts import PASSWORD

ADA = Caller(name="Ada", role=Role.ADMIN)
SAM = Caller(name="sam", role=Role.VIEWER)
HERE = "127.0.0.1"


def accounts_in(database, hours_on=0):
    def clock():
        return now() + timedelta(hours=hours_on)

    return Accounts(AccountStore(database), AuditTrail(AuditStore(database), clock), clock, session_hours=12)


@pytest.fixture
def accounts(database):
    accounts = accounts_in(database)
    for caller in (ADA, SAM):
        accounts.add(caller.name, caller.role, PASSWORD, COMMAND_LINE)
    return accounts


def test_a_session_ends_with_its_time_or_by_signing_out(accounts, database):
    session = accounts.sign_in("ADA", PASSWORD, HERE).secret
    token = accounts.issue_token("ada", "bot", ADA).secret
    assert accounts_in(database, hours_on=11).identify(session) == ADA
    assert accounts_in(database, hours_on=13).identify(session) is None
    accounts.sign_out(session)
    assert accounts.identify(session) is None
    assert accounts_in(database, hours_on=13).identify(token) == ADA


def test_no_password_or_credential_is_stored(accounts, database):
    secrets = [PASSWORD, accounts.sign_in("sam", PASSWORD, HERE).secret, accounts.issue_token("sam", "", SAM).secret]
    with pytest.raises(UnauthenticatedError):
        accounts.sign_in(PASSWORD, "typed into the wrong box", HERE)
    with database.read() as connection:
        stored = str([connection.execute(select(table)).all() for table in metadata.sorted_tables])
    assert "$argon2id$" in stored
    assert not any(secret in stored for secret in secrets)


def test_changes_to_an_account_reach_its_sessions_and_tokens_at_once(accounts):
    session, token = accounts.sign_in("sam", PASSWORD, HERE), accounts.issue_token("sam", "", SAM)
    accounts.change("sam", ADA, role=Role.OPERATOR)
    assert accounts.identify(session.secret).role is Role.OPERATOR
    with pytest.raises(ForbiddenError):
        accounts.change_own_password("not this one", "another password", SAM, HERE)
    renewed = accounts.change_own_password(PASSWORD, "another password", SAM, HERE)
    assert accounts.identify(session.secret) is None
    assert accounts.identify(renewed.secret).name == "sam"
    accounts.remove("sam", ADA)
    accounts.add("sam", Role.VIEWER, PASSWORD, ADA)
    assert accounts.identify(token.secret) is None


def test_a_token_is_revoked_by_its_owner_or_an_admin(accounts):
    of_ada, of_sam = accounts.issue_token("Ada", "", ADA), accounts.issue_token("sam", "", SAM)
    assert [token.id for token in accounts.tokens(SAM)] == [of_sam.id]
    with pytest.raises(NotFoundError):
        accounts.revoke_token(of_ada.id, SAM)
    accounts.revoke_token(of_sam.id, ADA)
    assert (accounts.identify(of_ada.secret), accounts.identify(of_sam.secret)) == (ADA, None)


def test_a_team_cannot_lock_itself_out_or_open_itself_up(database):
    accounts = accounts_in(database)
    with pytest.raises(InvalidInputError, match="must be an admin"):
        accounts.add("sam", Role.VIEWER, PASSWORD, LOCAL_USER)
    accounts.add("sam", Role.VIEWER, PASSWORD, COMMAND_LINE)
    with pytest.raises(ConflictError, match="last account"):
        accounts.remove("sam", COMMAND_LINE)
    accounts.add("Ada", Role.ADMIN, PASSWORD, COMMAND_LINE)
    with pytest.raises(ConflictError, match="only admin"):
        accounts.remove("ada", ADA)
    with pytest.raises(ConflictError, match="only admin"):
        accounts.change("ada", ADA, role=Role.VIEWER)
    with pytest.raises(ConflictError, match="already"):
        accounts.add("ADA", Role.VIEWER, PASSWORD, ADA)
    for name, password in (("(system)", PASSWORD), ("kim\n", PASSWORD), ("kim", "short")):
        with pytest.raises(InvalidInputError):
            accounts.add(name, Role.VIEWER, password, ADA)


def test_wrong_passwords_are_slowed_and_right_ones_are_not(database, monkeypatch):
    # So long that no wait ends during the test, however slow the machine.
    monkeypatch.setattr(use_case, "GUESSING_PERIOD_SECONDS", 86_400)
    monkeypatch.setattr(use_case, "GUESSES_FOR_A_NAME", 2)
    monkeypatch.setattr(use_case, "GUESSES_FROM_AN_ADDRESS", 3)
    accounts = accounts_in(database)
    accounts.add("sam", Role.VIEWER, PASSWORD, COMMAND_LINE)
    for _ in range(3):
        accounts.sign_in("sam", PASSWORD, HERE)
    for name in ("sam", "SAM", "nobody"):
        with pytest.raises(UnauthenticatedError, match="name or the password"):
            accounts.sign_in(name, "a guess", HERE)
    for name, address in (("sam", "127.0.0.2"), ("kim", HERE)):
        with pytest.raises(BusyError):
            accounts.sign_in(name, PASSWORD, address)
