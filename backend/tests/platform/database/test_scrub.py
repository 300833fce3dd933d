import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from grounded.platform.database.connections import Database
from tests.support.accounts import stored_bytes


@pytest.fixture
def notes(tmp_path):
    with closing(Database(tmp_path / "grounded.db")) as database:
        run(database, "CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT)")
        run(database, "CREATE INDEX by_text ON notes (text)")
        yield database


def run(database, statement, *values):
    with database.write() as connection:
        result = connection.exec_driver_sql(statement, values)
        return result.all() if result.returns_rows else None


def churn(database, seed, count, word):
    """Rows of many sizes come and grow in no order, which makes SQLite rearrange its pages. Returns them."""
    draw, rows = random.Random(seed), {}
    with database.write():
        for _ in range(count):
            number = seed * 1000 + draw.randrange(1000)
            rows[number] = f"<{word} {number}>" * draw.choice([1, 5, 30, 600])
            run(database, "REPLACE INTO notes VALUES (?, ?)", number, rows[number])
    return rows


def deleted_yet_stored(folder):
    return {number for number in re.findall(rb"<private (\d+)>", stored_bytes(folder)) if int(number) % 2}


def test_secure_delete_leaves_copies_and_a_scrub_removes_them(notes, tmp_path):
    rows = churn(notes, 0, 1500, "private")
    run(notes, "DELETE FROM notes WHERE id % 2")
    with notes.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    assert deleted_yet_stored(tmp_path)

    notes.scrub()

    assert not deleted_yet_stored(tmp_path)
    assert dict(run(notes, "SELECT * FROM notes")) == {key: text for key, text in rows.items() if key % 2 == 0}
    assert run(notes, "PRAGMA integrity_check") == [("ok",)]
    # A connection that had the pages cached does not write the copies back.
    run(notes, "UPDATE notes SET text = replace(text, '>', ']')")
    assert not deleted_yet_stored(tmp_path)


@pytest.mark.parametrize("rounds", [3, pytest.param(60, marks=pytest.mark.slow)])
def test_scrubs_beside_a_busy_writer_change_no_row(notes, tmp_path, rounds):
    done, written = threading.Event(), {}

    def keep_writing():
        for seed in range(1, 1_000_000):
            written.update(churn(notes, 1 + seed % 3, 5 + seed % 50, f"public {seed}"))
            if done.wait(0.01):
                return

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(keep_writing)
        try:
            for _ in range(rounds):
                churn(notes, 0, 300, "private")
                run(notes, "DELETE FROM notes WHERE id < 1000 AND id % 2")
                notes.scrub()
                assert not deleted_yet_stored(tmp_path)
        finally:
            done.set()
        writer.result()
    assert dict(run(notes, "SELECT * FROM notes WHERE id >= 1000")) == written
    assert run(notes, "PRAGMA integrity_check") == [("ok",)]


def test_a_file_with_pages_of_another_kind_is_vacuumed_instead(notes, tmp_path):
    with notes.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA auto_vacuum = INCREMENTAL")
        connection.exec_driver_sql("VACUUM")
    churn(notes, 0, 500, "private")
    run(notes, "DELETE FROM notes WHERE id % 2")
    notes.scrub()
    assert (deleted_yet_stored(tmp_path), run(notes, "PRAGMA integrity_check")) == (set(), [("ok",)])
