"""Run by Alembic, inside the transaction that `grounded.platform.database.migrate` has begun."""

from alembic import context

from grounded.platform.database.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
