"""Run by Alembic, inside the transaction that `grounded.adapters.sql.migrate` has begun."""

from alembic import context

from grounded.adapters.sql.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
