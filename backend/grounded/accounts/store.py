"""The tables of accounts, their roles, and their sessions and API tokens."""

from collections import defaultdict

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    update,
)

from grounded.accounts.types import Account, Credential, CredentialKind, Subject
from grounded.core.callers import WHOLE_SERVER, Role, Roles
from grounded.core.errors import ConflictError, NotFoundError
from grounded.platform.database.connections import Database
from grounded.platform.database.schema import OF_THE_SERVER, UtcTime, metadata

accounts = Table(
    "accounts",
    metadata,
    Column("name", Text, primary_key=True),
    # Empty for an account that has no password.
    Column("password_hash", Text, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("issuer", Text),
    Column("subject", Text),
    Index(None, "issuer", "subject", unique=True),
    info=OF_THE_SERVER,
)

account_roles = Table(
    "account_roles",
    metadata,
    Column("account", ForeignKey("accounts.name", ondelete="CASCADE"), primary_key=True),
    Column("workspace", Text, primary_key=True),
    Column("role", Text, nullable=False),
    info=OF_THE_SERVER,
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
    Column("workspace", Text),
    info=OF_THE_SERVER,
)


class AccountStore:
    """Names are looked up without regard to case. Whatever changes an account takes its name as it is stored."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def exist(self) -> bool:
        with self._database.read() as connection:
            return _any(connection)

    def all(self) -> list[Account]:
        return self._accounts()

    def find(self, name: str) -> Account | None:
        return next(iter(self._accounts(_named(name))), None)

    def find_subject(self, person: Subject) -> Account | None:
        found = self._accounts(accounts.c.issuer == person.issuer, accounts.c.subject == person.subject)
        return next(iter(found), None)

    def password_hash(self, name: str) -> str | None:
        with self._database.read() as connection:
            return connection.scalar(select(accounts.c.password_hash).where(_named(name))) or None

    def server_admins(self) -> set[str]:
        admins = account_roles.c.workspace == WHOLE_SERVER, account_roles.c.role == Role.ADMIN
        with self._database.read() as connection:
            return set(connection.scalars(select(account_roles.c.account).where(*admins)))

    def add(self, account: Account, password_hash: str = "", subject: str | None = None) -> None:
        """Raises ConflictError if the name is taken."""
        row = account.model_dump(include={"name", "created_at", "issuer"})
        with self._database.write() as connection:
            if _any(connection, _named(account.name)):
                raise ConflictError(f"There is already an account named {account.name}.")
            connection.execute(insert(accounts), row | {"password_hash": password_hash, "subject": subject})
            self.set_roles(account.name, account.roles)

    def set_roles(self, name: str, roles: Roles) -> None:
        with self._database.write() as connection:
            connection.execute(delete(account_roles).where(account_roles.c.account == name))
            for workspace, role in roles.items():
                connection.execute(insert(account_roles).values(account=name, workspace=workspace, role=role))

    def set_password(self, name: str, password_hash: str) -> None:
        """Also ends the account's sessions."""
        sessions = (credentials.c.account == name, credentials.c.kind != "token")
        with self._database.write() as connection:
            connection.execute(update(accounts).where(accounts.c.name == name).values(password_hash=password_hash))
            connection.execute(delete(credentials).where(*sessions))

    def remove(self, name: str) -> None:
        """Raises ConflictError rather than remove the last account."""
        with self._database.write() as connection:
            if not _any(connection, ~_named(name)):
                raise ConflictError(f"{name} is the last account. Without one, a running server would be open to all.")
            connection.execute(delete(accounts).where(accounts.c.name == name))

    def forget_workspace(self, workspace: str) -> None:
        """So that a later workspace of the same id starts with no member and no token."""
        with self._database.write() as connection:
            for table in (account_roles, credentials):
                connection.execute(delete(table).where(table.c.workspace == workspace))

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

    def credentials(self, kind: CredentialKind) -> list[Credential]:
        query = select(credentials).where(credentials.c.kind == kind).order_by(credentials.c.created_at.desc())
        with self._database.read() as connection:
            return [Credential.model_validate(row) for row in connection.execute(query).mappings()]

    def remove_credential(self, credential_id: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(credentials).where(credentials.c.id == credential_id))

    def _accounts(self, *conditions: ColumnElement[bool]) -> list[Account]:
        roles: defaultdict[str, Roles] = defaultdict(dict)
        held = select(account_roles).join(accounts).where(*conditions).order_by(account_roles.c.workspace)
        with self._database.read() as connection:
            for name, workspace, role in connection.execute(held):
                roles[name][workspace] = role
            rows = connection.execute(select(accounts).where(*conditions).order_by(func.lower(accounts.c.name)))
            return [Account.model_validate({**row, "roles": roles[row["name"]]}) for row in rows.mappings()]


def _named(name: str) -> ColumnElement[bool]:
    return func.lower(accounts.c.name) == name.lower()


def _any(connection: Connection, *conditions: ColumnElement[bool]) -> bool:
    return connection.scalar(select(accounts.c.name).where(*conditions).limit(1)) is not None
