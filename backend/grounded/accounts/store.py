"""The tables of accounts, sessions and API tokens."""

from sqlalchemy import Column, ColumnElement, Connection, ForeignKey, Table, Text, delete, func, insert, select, update

from grounded.accounts.types import Account, Credential
from grounded.core.callers import Role
from grounded.core.errors import ConflictError, NotFoundError
from grounded.platform.database.connections import Database
from grounded.platform.database.schema import UtcTime, metadata

accounts = Table(
    "accounts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("role", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", Text, primary_key=True),
    Column("secret_hash", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("account", ForeignKey("accounts.name", ondelete="CASCADE"), nullable=False, index=True),
    Column("label", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("expires_at", UtcTime),
)


class AccountStore:
    """Names are compared without regard to case."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def exist(self) -> bool:
        with self._database.read() as connection:
            return _any(connection)

    def all(self) -> list[Account]:
        with self._database.read() as connection:
            rows = connection.execute(select(accounts).order_by(func.lower(accounts.c.name))).mappings()
            return [Account.model_validate(row) for row in rows]

    def find(self, name: str) -> Account | None:
        with self._database.read() as connection:
            row = connection.execute(select(accounts).where(_named(name))).mappings().first()
        return Account.model_validate(row) if row else None

    def password_hash(self, name: str) -> str | None:
        with self._database.read() as connection:
            found: str | None = connection.scalar(select(accounts.c.password_hash).where(_named(name)))
        return found

    def add(self, account: Account, password_hash: str) -> None:
        """Raises ConflictError if the name is taken."""
        with self._database.write() as connection:
            if _any(connection, _named(account.name)):
                raise ConflictError(f"There is already an account named {account.name}.")
            connection.execute(insert(accounts), account.model_dump() | {"password_hash": password_hash})

    def set_role(self, name: str, role: Role) -> None:
        """Raises ConflictError rather than demote the last admin."""
        with self._database.write() as connection:
            if role is not Role.ADMIN:
                _keep_an_admin(connection, name)
            connection.execute(update(accounts).where(_named(name)).values(role=role))

    def set_password(self, name: str, password_hash: str) -> None:
        """Also ends the account's sessions."""
        sessions = (credentials.c.account == name, credentials.c.kind == "session")
        with self._database.write() as connection:
            connection.execute(update(accounts).where(_named(name)).values(password_hash=password_hash))
            connection.execute(delete(credentials).where(*sessions))

    def remove(self, name: str) -> None:
        """Raises ConflictError rather than remove the last admin or the last account."""
        with self._database.write() as connection:
            _keep_an_admin(connection, name)
            if not _any(connection, ~_named(name)):
                raise ConflictError(f"{name} is the last account. Without one, a running server would be open to all.")
            connection.execute(delete(accounts).where(_named(name)))

    def add_credential(self, credential: Credential, secret_hash: str) -> None:
        with self._database.write() as connection:
            if not _any(connection, _named(credential.account)):
                raise NotFoundError(f"The account {credential.account} has just been removed.")
            connection.execute(delete(credentials).where(credentials.c.expires_at < credential.created_at))
            connection.execute(insert(credentials), credential.model_dump() | {"secret_hash": secret_hash})

    def credential(self, secret_hash: str) -> Credential | None:
        query = select(credentials).where(credentials.c.secret_hash == secret_hash)
        with self._database.read() as connection:
            row = connection.execute(query).mappings().first()
        return Credential.model_validate(row) if row else None

    def tokens(self, account: str | None) -> list[Credential]:
        query = select(credentials).where(credentials.c.kind == "token").order_by(credentials.c.created_at.desc())
        if account is not None:
            query = query.where(credentials.c.account == account)
        with self._database.read() as connection:
            return [Credential.model_validate(row) for row in connection.execute(query).mappings()]

    def remove_credential(self, credential_id: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(credentials).where(credentials.c.id == credential_id))


def _named(name: str) -> ColumnElement[bool]:
    return func.lower(accounts.c.name) == name.lower()


def _any(connection: Connection, *conditions: ColumnElement[bool]) -> bool:
    return connection.scalar(select(accounts.c.name).where(*conditions).limit(1)) is not None


def _keep_an_admin(connection: Connection, leaving: str) -> None:
    is_admin = accounts.c.role == Role.ADMIN
    if _any(connection, is_admin, _named(leaving)) and not _any(connection, is_admin, ~_named(leaving)):
        raise ConflictError(f"{leaving} is the only admin. Make another account an admin first.")
