"""Hashing and checking passwords."""

import secrets
import threading
from functools import cached_property

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from grounded.core.errors import InvalidInputError

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 1024
# Argon2 takes 64 MB for each hash in progress.
HASHES_AT_ONCE = 2


class Passwords:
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
