"""Accounts, signing in, and API tokens."""

import re
import secrets
import threading
from datetime import timedelta
from functools import cached_property

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from grounded.accounts.store import AccountStore
from grounded.accounts.types import Account, Credential, CredentialKind, IssuedCredential
from grounded.audit import AuditTrail
from grounded.core.callers import LOCAL_USER, SYSTEM, Caller, Role
from grounded.core.errors import ForbiddenError, InvalidInputError, NotFoundError, UnauthenticatedError
from grounded.core.values import Clock, sha256_of
from grounded.platform.limits import RateLimit

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$"
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 1024
# The prefix lets redaction, ours and a secret scanner's, recognise a credential that was pasted somewhere.
SECRET_PREFIX = "gst_"
GUESSING_PERIOD_SECONDS = 300
GUESSES_FOR_A_NAME = 5
GUESSES_FROM_AN_ADDRESS = 50
TOO_MANY_GUESSES = "Too many wrong passwords."
# Argon2 takes 64 MB for each hash in progress.
HASHES_AT_ONCE = 2


class Accounts:
    def __init__(self, store: AccountStore, auditor: AuditTrail, clock: Clock, session_hours: float) -> None:
        self._store = store
        self._auditor = auditor
        self._clock = clock
        self._session_length = timedelta(hours=session_hours)
        self._passwords = _Passwords()
        self._guesses_for_name = RateLimit(GUESSES_FOR_A_NAME, GUESSING_PERIOD_SECONDS, TOO_MANY_GUESSES)
        self._guesses_from_address = RateLimit(GUESSES_FROM_AN_ADDRESS, GUESSING_PERIOD_SECONDS, TOO_MANY_GUESSES)

    def exist(self) -> bool:
        return self._store.exist()

    def all(self) -> list[Account]:
        return self._store.all()

    def add(self, name: str, role: Role, password: str, caller: Caller) -> Account:
        if not re.fullmatch(NAME_PATTERN, name):
            raise InvalidInputError("A name is up to 64 letters, digits, dots, hyphens and underscores.")
        if caller == LOCAL_USER and role is not Role.ADMIN:
            raise InvalidInputError("The first account must be an admin, or nobody could manage the others.")
        account = Account(name=name, role=role, created_at=self._clock())
        self._store.add(account, self._passwords.hash(password))
        self._auditor.record("account_added", caller, {"account": name, "role": role})
        return account

    def change(self, name: str, caller: Caller, *, role: Role | None = None, password: str | None = None) -> Account:
        account = self._account(name)
        password_hash = None if password is None else self._passwords.hash(password)
        if role is not None and role is not account.role:
            self._store.set_role(account.name, role)
            self._auditor.record("role_changed", caller, {"account": account.name, "from": account.role, "to": role})
        if password_hash is not None:
            self._store.set_password(account.name, password_hash)
            self._auditor.record("password_changed", caller, {"account": account.name})
        return self._account(name)

    def change_own_password(self, current: str, new: str, caller: Caller, address: str) -> IssuedCredential:
        """Ends all of the caller's sessions, and returns a new one."""
        if self._guess(caller.name, current, address) is None:
            raise ForbiddenError("The current password is wrong.")
        return self._issue("session", self.change(caller.name, caller, password=new))

    def remove(self, name: str, caller: Caller) -> None:
        account = self._account(name)
        self._store.remove(account.name)
        self._auditor.record("account_removed", caller, {"account": account.name})

    def sign_in(self, name: str, password: str, address: str) -> IssuedCredential:
        account = self._guess(name, password, address)
        if account is None:
            raise UnauthenticatedError("The name or the password is wrong.")
        self._auditor.record("signed_in", _as_caller(account), {"address": address})
        return self._issue("session", account)

    def sign_out(self, secret: str) -> None:
        session = self._store.credential(sha256_of(secret))
        if session and session.kind == "session":
            self._store.remove_credential(session.id)
            self._auditor.record("signed_out", _as_caller(self._account(session.account)), {})

    def identify(self, secret: str) -> Caller | None:
        """Whose session or token this is, unless it has expired or was revoked."""
        credential = self._store.credential(sha256_of(secret))
        if credential is None or (credential.expires_at and credential.expires_at <= self._clock()):
            return None
        account = self._store.find(credential.account)
        return _as_caller(account) if account else None

    def issue_token(self, name: str, label: str, caller: Caller) -> IssuedCredential:
        token = self._issue("token", self._account(name), label)
        self._auditor.record("token_issued", caller, {"account": token.account, "token_id": token.id, "label": label})
        return token

    def tokens(self, caller: Caller) -> list[Credential]:
        """An admin sees every token, and anyone else their own."""
        return self._store.tokens(None if caller.role is Role.ADMIN else caller.name)

    def revoke_token(self, token_id: str, caller: Caller) -> None:
        token = next((token for token in self.tokens(caller) if token.id == token_id), None)
        if token is None:
            raise NotFoundError("There is no such token. It may have been revoked already.")
        self._store.remove_credential(token.id)
        self._auditor.record("token_revoked", caller, {"account": token.account, "token_id": token.id})

    def _account(self, name: str) -> Account:
        if account := self._find(name):
            return account
        raise NotFoundError(f"There is no account named {name}.")

    def _find(self, name: str) -> Account | None:
        return self._store.find(name) if re.fullmatch(NAME_PATTERN, name) else None

    def _guess(self, name: str, password: str, address: str) -> Account | None:
        # Spent before the check, so that guesses sent all at once are counted too.
        self._guesses_from_address.spend(address)
        self._guesses_for_name.spend(name.lower())
        account = self._find(name)
        if self._passwords.match(self._store.password_hash(name) if account else None, password):
            self._guesses_from_address.refund(address)
            self._guesses_for_name.refund(name.lower())
            return account
        # An unknown name is left out: it is often a password typed into the wrong box.
        self._auditor.record("sign_in_failed", SYSTEM, {"account": account and account.name, "address": address})
        return None

    def _issue(self, kind: CredentialKind, account: Account, label: str = "") -> IssuedCredential:
        now = self._clock()
        credential = Credential(
            id=secrets.token_hex(6),
            kind=kind,
            account=account.name,
            label=label,
            created_at=now,
            expires_at=now + self._session_length if kind == "session" else None,
        )
        secret = SECRET_PREFIX + secrets.token_urlsafe(32)
        self._store.add_credential(credential, sha256_of(secret))
        return IssuedCredential(**credential.model_dump(), secret=secret)


class _Passwords:
    def __init__(self) -> None:
        self._hasher = PasswordHasher()
        self._slots = threading.Semaphore(HASHES_AT_ONCE)

    def hash(self, password: str) -> str:
        if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
            raise InvalidInputError(f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
        with self._slots:
            return self._hasher.hash(password)

    def match(self, password_hash: str | None, password: str) -> bool:
        """Takes as long without a hash as with one, so that timing does not tell which names exist."""
        password_hash = password_hash or self._decoy
        try:
            with self._slots:
                return self._hasher.verify(password_hash, password)
        except VerificationError:
            return False

    @cached_property
    def _decoy(self) -> str:
        return self.hash(secrets.token_hex())


def _as_caller(account: Account) -> Caller:
    return Caller(name=account.name, role=account.role)
