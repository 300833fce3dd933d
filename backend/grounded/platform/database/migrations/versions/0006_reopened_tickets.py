"""Whether a ticket is closed in its help desk, so that its reopening there can be noticed."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tickets", sa.Column("closed_elsewhere", sa.Boolean(), nullable=False, server_default="0"))
