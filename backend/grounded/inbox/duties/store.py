"""Which server does each duty, and how far each channel has been read."""

from datetime import datetime, timedelta

from sqlalchemy import insert, select, update

from grounded.core.values import Clock
from grounded.inbox.tables import duties
from grounded.platform.database.connections import Database

# When a server dies, another takes over its duties after this long.
HOLD = timedelta(seconds=60)


class DutyStore:
    """Holding a duty only spares double work. Nothing is stored or sent twice if two servers both believe they do."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def hold(self, name: str, server: str, pause: timedelta = timedelta()) -> bool:
        """Takes or keeps the duty, unless another server has it. `pause` is how long until it is next done."""
        now = self._clock()
        held = {"server": server, "held_until": now + HOLD + pause}
        with self._database.write() as connection:
            duty = connection.execute(select(duties).where(duties.c.name == name)).first()
            if duty is None:
                connection.execute(insert(duties).values(name=name, **held))
            elif duty.server == server or duty.held_until <= now:
                connection.execute(update(duties).where(duties.c.name == name).values(held))
            else:
                return False
        return True

    def cursor(self, name: str) -> str | None:
        with self._database.read() as connection:
            return connection.scalars(select(duties.c.cursor).where(duties.c.name == name)).first()

    def keep_cursor(self, name: str, cursor: str) -> None:
        self._change(name, cursor=cursor)

    def note_poll(self, name: str, problem: str | None) -> None:
        self._change(name, problem=problem, polled_at=self._clock())

    def polls(self) -> dict[str, tuple[datetime | None, str | None]]:
        with self._database.read() as connection:
            return {row.name: (row.polled_at, row.problem) for row in connection.execute(select(duties))}

    def _change(self, name: str, **values: object) -> None:
        with self._database.write() as connection:
            connection.execute(update(duties).where(duties.c.name == name).values(values))
