"""A change and its event commit together."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import insert, select
from sqlalchemy.exc import IntegrityError

from grounded.app.wiring import now
from grounded.audit.store import AuditStore
from grounded.audit.trail import AuditTrail
from grounded.core.callers import LOCAL_USER
from grounded.platform.database.erasable import conversations


@pytest.fixture
def trail(database):
    return AuditTrail(AuditStore(database), now)


def start(database, name):
    with database.write() as connection:
        connection.execute(insert(conversations).values(id=name, started_by="sam", created_at=now()))


def started(database):
    with database.read() as connection:
        return connection.scalars(select(conversations.c.id).order_by(conversations.c.id)).all()


def test_a_failure_takes_back_the_change_and_its_event(database, trail):
    with suppress(ZeroDivisionError), trail.transaction():
        start(database, "a")
        trail.record("started", LOCAL_USER, {})
        raise ZeroDivisionError
    assert (started(database), trail.types()) == ([], [])


def test_only_its_own_thread_sees_a_change_before_it_commits(database, trail):
    with ThreadPoolExecutor(1) as other:
        with trail.transaction():
            start(database, "a")
            trail.record("started", LOCAL_USER, {})
            assert (started(database), other.submit(started, database).result()) == (["a"], [])
        assert (other.submit(started, database).result(), other.submit(trail.types).result()) == (["a"], ["started"])


def test_a_write_that_fails_inside_leaves_the_rest_usable(database, trail):
    with trail.transaction():
        start(database, "a")
        with pytest.raises(IntegrityError):
            start(database, "a")
        start(database, "b")
    assert started(database) == ["a", "b"]
