"""Solved tickets and their suggestions, trials, and the threshold that a trial supported."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# Each table's own columns, by type. A name that ends in ? may be null.
ERASABLE: dict[str, dict[Any, str]] = {
    "solved_tickets": {
        sa.Text: "subject message reply drafted question gist suggestion_id?",
        sa.JSON: "people",
        sa.Boolean: "is_macro",
    },
    "suggestions": {
        sa.Text: "status space question gist basis contenders",
        sa.LargeBinary: "vector",
        sa.JSON: "content?",
    },
    "trials": {
        sa.Text: "name tickets_digest started_by earlier_id? problem?",
        sa.Integer: "given",
        sa.Boolean: "cancelled",
    },
    "trial_tickets": {
        sa.Text: "trial_id ticket_key topic? rating?",
        sa.Integer: "position",
        sa.JSON: "ticket draft?",
        sa.DateTime: "taken_at?",
        sa.Boolean: "is_run",
        sa.LargeBinary: "topic_vector?",
    },
}
INDEXES = [
    *((table, column) for table in ERASABLE for column in ("conversation_id", "created_at")),
    ("solved_tickets", "suggestion_id"),
    ("suggestions", "status"),
    ("trial_tickets", "trial_id", "is_run", "position"),
]


def upgrade() -> None:
    for table, own in ERASABLE.items():
        op.create_table(
            table,
            *_columns({sa.Integer: "number", sa.Text: "id conversation_id?", sa.DateTime: "created_at"}),
            *_columns(own),
            sa.PrimaryKeyConstraint("number", name=f"pk_{table}"),
            sa.UniqueConstraint("id", name=f"uq_{table}_id"),
        )
    for table, *columns in INDEXES:
        op.create_index(f"ix_{table}_{'_'.join(columns)}", table, columns)
    op.create_table(
        "applied_thresholds",
        *_columns({sa.Text: "strictness weights_id trial_id applied_by", sa.Float: "value", sa.DateTime: "applied_at"}),
        sa.PrimaryKeyConstraint("strictness", name="pk_applied_thresholds"),
    )


def _columns(names_by_type: dict[Any, str]) -> list[sa.Column[Any]]:
    return [
        sa.Column(name.removesuffix("?"), kind(), nullable=name.endswith("?"))
        for kind, names in names_by_type.items()
        for name in names.split()
    ]
