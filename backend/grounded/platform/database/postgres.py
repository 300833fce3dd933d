"""A PostgreSQL connection that gives up on a server that has fallen silent."""

from typing import Any

import psycopg

SILENCE_SECONDS = 120


class ImpatientConnection(psycopg.Connection[Any]):
    """A frozen server enforces none of its own time limits, and its kernel still answers TCP's keepalives."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or SILENCE_SECONDS)
        except psycopg.errors._WaitTimeout as error:
            self.close()
            raise psycopg.OperationalError(f"the server was silent for {SILENCE_SECONDS} seconds") from error
