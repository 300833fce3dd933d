"""The reply template in the record."""

from sqlalchemy import delete, insert, select

from grounded.adapters.sql.database import Database
from grounded.adapters.sql.desk_tables import reply_template
from grounded.domain.replies import Template


class SqlTemplateStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self) -> Template:
        with self._database.read() as connection:
            return Template(**{row.field: row.line for row in connection.execute(select(reply_template))})

    def put(self, template: Template) -> None:
        with self._database.write() as connection:
            connection.execute(delete(reply_template))
            connection.execute(insert(reply_template), [{"field": field, "line": line} for field, line in template])
