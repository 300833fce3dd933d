"""Keeps what a reading left out, which pages were scans, and the files whose pages can be shown."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

EARLIER = "It was read by an earlier release, which could take hidden or crossed-out text for evidence. "


def upgrade() -> None:
    op.add_column("chunks", sa.Column("scanned", sa.Boolean(), nullable=False, server_default=sa.false()))
    for name in ("scanned_pages", "omissions"):
        op.add_column("document_texts", sa.Column(name, sa.JSON(), nullable=False, server_default="[]"))
    op.create_table(
        "originals",
        sa.Column("document_id", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_id"], ["documents.id"], name="fk_originals_document_id_documents", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_id", name="pk_originals"),
    )
    # An empty recipe has a document read again. A saved answer never was a file.
    mark = sa.text(
        "UPDATE documents SET recipe = '', message = :notice || coalesce(' ' || message, '') "
        "WHERE chunks > 0 AND source_id IN (SELECT id FROM sources WHERE kind = :kind)"
    )
    op.execute(mark.bindparams(kind="uploads", notice=EARLIER + "It needs a fresh upload."))
    for kind in ("folder", "site", "samples"):
        op.execute(mark.bindparams(kind=kind, notice=EARLIER + "It is read again once its source can be reached."))
