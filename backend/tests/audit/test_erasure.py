import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import select

from grounded.app.tables import metadata
from grounded.app.wiring import now
from grounded.audit import erasure_store
from grounded.audit.erasure import Erasure
from grounded.audit.erasure_store import ErasureStore
from grounded.audit.store import AuditStore
from grounded.audit.trail import AuditTrail
from grounded.audit.types import CONVERSATION_ERASED, Act, AuditFilter
from grounded.core.callers import LOCAL_USER
from grounded.core.errors import NotFoundError, UnavailableError
from grounded.platform.database import connections
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate
from tests.support.accounts import stored_bytes
from tests.support.services import wait_until


@pytest.fixture
def sqlite(tmp_path):
    with closing(Database(tmp_path / "grounded.db")) as database:
        migrate(database)
        yield database


def note(database, text, conversation_id=None, days_ago=0):
    trail = AuditTrail(AuditStore(database), lambda: now() - timedelta(days=days_ago))
    trail.record("question", LOCAL_USER, {"question": text}, conversation_id=conversation_id)


def questions(database):
    """What the trail still holds, oldest first, once the chain has been found valid."""
    trail = AuditTrail(AuditStore(database), now)
    assert trail.verify().intact
    events = trail.events(LOCAL_USER, AuditFilter(type="question"), limit=10).items
    return [None if event.erased else event.details["question"] for event in reversed(events)]


def test_every_table_that_erasure_reaches_has_a_time_for_retention():
    erasable = [table for table in metadata.sorted_tables if "conversation_id" in table.c]
    assert {"audit_details", "proposals", "turns"} <= {table.name for table in erasable}
    assert all("created_at" in table.c for table in erasable)


def test_erasing_takes_one_conversation_and_late_events_do_not_bring_it_back(database):
    erasure = Erasure(ErasureStore(database), now)
    note(database, "mine", "a")
    note(database, "theirs", "b")
    note(database, "alone")
    erasure.erase_conversation("a", LOCAL_USER)
    note(database, "late", "a")
    assert questions(database) == [None, "theirs", "alone", None]
    with pytest.raises(NotFoundError):
        erasure.erase_conversation("a", LOCAL_USER)


def test_retention_erases_old_text_and_records_itself_only_when_it_erased_some(database):
    note(database, "old", "a", days_ago=31)
    note(database, "old and alone", days_ago=31)
    note(database, "recent", "a", days_ago=29)
    Erasure(ErasureStore(database), now).apply_retention()
    assert questions(database) == ["old", "old and alone", "recent"]
    for _ in range(2):
        Erasure(ErasureStore(database), now, retention_days=30).apply_retention()
    assert questions(database) == [None, None, "recent"]
    with database.read() as connection:
        types = connection.scalars(select(metadata.tables["audit_events"].c.type)).all()
    assert types.count("retention_applied") == 1


def test_retention_keeps_a_conversation_while_it_has_newer_rows(database):
    conversations = metadata.tables["conversations"]
    with database.write() as connection:
        for name in ("quiet", "handed off later"):
            row = {"id": name, "conversation_id": name, "started_by": "sam", "created_at": now() - timedelta(days=31)}
            connection.execute(conversations.insert(), row)
    note(database, "recent", "handed off later")
    Erasure(ErasureStore(database), now, retention_days=30).apply_retention()
    with database.read() as connection:
        assert connection.scalars(select(conversations.c.id)).all() == ["handed off later"]


def test_no_copy_is_left_in_pages_that_sqlite_has_rearranged(sqlite, tmp_path):
    choose = random.Random(0).choice
    conversations = [f"conversation-{number}" for number in range(40)]
    for _ in range(600):
        conversation = choose(conversations)
        note(sqlite, f"<{conversation}>" * choose([1, 5, 30]), conversation)
    for conversation in conversations:
        assert f"<{conversation}>".encode() in stored_bytes(tmp_path)
        Erasure(ErasureStore(sqlite), now).erase_conversation(conversation, LOCAL_USER)
        assert f"<{conversation}>".encode() not in stored_bytes(tmp_path)


def test_an_erasure_that_was_cut_short_is_finished_by_the_upkeep(sqlite, tmp_path):
    note(sqlite, "zebrafish", "a")
    ErasureStore(sqlite).erase(Act(type=CONVERSATION_ERASED, timestamp=now(), actor="sam", conversation_id="a"))
    assert b"zebrafish" in stored_bytes(tmp_path)
    Erasure(ErasureStore(sqlite), now).apply_retention()
    assert b"zebrafish" not in stored_bytes(tmp_path)


def test_erasures_succeed_beside_each_other_and_other_work(sqlite, tmp_path):
    erasure = Erasure(ErasureStore(sqlite), now)

    def converse(number):
        note(sqlite, f"<{number}>" * 20, str(number))
        note(sqlite, "kept " * 2000)
        AuditStore(sqlite).types()
        erasure.erase_conversation(str(number), LOCAL_USER)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(converse, range(60)))
    stored = stored_bytes(tmp_path)
    assert not any(f"<{number}><{number}>".encode() in stored for number in range(60))


def test_retention_erases_in_short_steps_that_each_leave_the_chain_valid(database, monkeypatch):
    monkeypatch.setattr(erasure_store, "EVENTS_AT_A_TIME", 2)
    for days_ago in (37, 36, 35, 34, 33, 32, 31, 1):
        note(database, "text", days_ago=days_ago)
    store, left = ErasureStore(database), []
    erase = store.erase
    store.erase = lambda act: (erase(act), left.append(questions(database).count("text")))
    Erasure(store, now, retention_days=30).apply_retention()
    assert left == [6, 3, 1]


def test_questions_are_recorded_while_an_erasure_waits_for_a_backup(sqlite, tmp_path):
    note(sqlite, "zebrafish", "a")
    erasure = Erasure(ErasureStore(sqlite), now)
    with ThreadPoolExecutor(2) as pool:
        with sqlite.read() as backup:
            backup.execute(select(metadata.tables["audit_details"])).all()
            erasing = pool.submit(erasure.erase_conversation, "a", LOCAL_USER)
            wait_until(lambda: questions(sqlite) == [None], "the rows to go")
            for _ in range(100):
                note(sqlite, "asked meanwhile")
            assert not erasing.done()
        erasing.result()
    assert b"zebrafish" not in stored_bytes(tmp_path)


def test_an_erasure_that_a_reader_outlasts_says_so_and_is_finished_later(sqlite, tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_WAIT_SECONDS", 0.1)
    note(sqlite, "zebrafish", "a")
    erasure = Erasure(ErasureStore(sqlite), now)
    with sqlite.read() as backup:
        backup.execute(select(metadata.tables["audit_details"])).all()
        with pytest.raises(UnavailableError, match="a backup or another process is reading it"):
            erasure.erase_conversation("a", LOCAL_USER)
    erasure.apply_retention()
    assert b"zebrafish" not in stored_bytes(tmp_path)
