"""Keeps a new account from inheriting the work of a removed one that had its name."""

from sqlalchemy import Text, update

from grounded.app.tables import WORKSPACE_TABLES
from grounded.app.workspaces.directory import Directory


def disown(directory: Directory, name: str) -> None:
    """A column holds an account's name if it is called `assignee` or ends in `_by`. The audit trail has neither."""
    for entry in directory.all():
        with directory.records.database(entry.record) as database, database.write() as connection:
            for column in (column for table in WORKSPACE_TABLES for column in table.c):
                if isinstance(column.type, Text) and (column.name == "assignee" or column.name.endswith("_by")):
                    # No account's name holds a bracket. Work that was theirs goes back to the team.
                    former = None if column.name == "assignee" else f"{name} (removed)"
                    connection.execute(update(column.table).where(column == name).values({column: former}))
