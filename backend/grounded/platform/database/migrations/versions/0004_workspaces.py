"""Workspaces, roles in them, single sign-on, and the server's own audit trail."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "workspaces",
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("id", sa.Text()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("record", name="pk_workspaces"),
        sa.UniqueConstraint("id", name="uq_workspaces_id"),
    )
    _roles()
    _server_trail()
    for table, column in (("conversations", "started_by"), ("turns", "asked_by")):
        # Accounts that were removed earlier must not pass their conversations on to a namesake either.
        op.execute(
            f"UPDATE {table} SET {column} = {column} || ' (removed)' "
            f"WHERE substr({column}, 1, 1) <> '(' AND {column} NOT IN (SELECT name FROM accounts)"
        )


def _roles() -> None:
    op.create_table(
        "account_roles",
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("workspace", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("account", "workspace", name="pk_account_roles"),
        sa.ForeignKeyConstraint(["account"], ["accounts.name"], name="fk_account_roles_account", ondelete="CASCADE"),
    )
    op.execute("INSERT INTO account_roles (account, workspace, role) SELECT name, '*', role FROM accounts")
    # Not as a batch, which on SQLite drops the table and with it every token.
    op.drop_column("accounts", "role")
    op.add_column("accounts", sa.Column("issuer", sa.Text()))
    op.add_column("accounts", sa.Column("subject", sa.Text()))
    op.create_index("ix_accounts_issuer_subject", "accounts", ["issuer", "subject"], unique=True)
    op.add_column("credentials", sa.Column("workspace", sa.Text()))


def _server_trail() -> None:
    op.create_table(
        "server_audit_events",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("type", "actor", "previous", "hash")),
        *(sa.Column(name, sa.Text()) for name in ("conversation", "digest")),
        sa.Column("timestamp", sa.DateTime(), nullable=False),
        sa.Column("erased_before", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_server_audit_events"),
    )
    for column in ("actor", "conversation", "type"):
        op.create_index(f"ix_server_audit_events_{column}", "server_audit_events", [column])
    op.create_table(
        "server_audit_details",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("digest", "salt", "text")),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_server_audit_details"),
    )
    op.create_index("ix_server_audit_details_created_at", "server_audit_details", ["created_at"])
