"""The reply template in the record."""

from sqlalchemy import Column, Table, Text, delete, insert, select

from grounded.platform.database.connections import Database
from grounded.platform.database.schema import metadata
from grounded.replies.types import Template

reply_template = Table(
    "reply_template",
    metadata,
    Column("field", Text, primary_key=True),
    Column("line", Text, nullable=False),
)


class TemplateStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self) -> Template:
        with self._database.read() as connection:
            return Template(**{row.field: row.line for row in connection.execute(select(reply_template))})

    def put(self, template: Template) -> None:
        with self._database.write() as connection:
            connection.execute(delete(reply_template))
            connection.execute(insert(reply_template), [{"field": field, "line": line} for field, line in template])
