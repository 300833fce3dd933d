import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import delete, select, update

from grounded.app.wiring import now
from grounded.audit import store as audit_tables
from grounded.audit.store import AuditStore, audit_details, audit_events
from grounded.audit.trail import AuditTrail
from grounded.audit.types import AuditFilter
from grounded.core.callers import SYSTEM, Caller, Role
from grounded.core.errors import InvalidInputError
from grounded.platform.database.connections import Database

SAM = Caller(name="sam", role=Role.OPERATOR)
THIRD = audit_events.c.id == 3
THIRD_DETAILS = audit_details.c.digest == select(audit_events.c.digest).where(THIRD).scalar_subquery()


@pytest.fixture
def trail(database, monkeypatch):
    monkeypatch.setattr(audit_tables, "ROWS_AT_A_TIME", 2)
    trail = AuditTrail(AuditStore(database), now)
    for number in range(1, 6):
        trail.record("question" if number % 2 else "wording", SAM if number < 3 else SYSTEM, {"text": f"Nº {number}0%"})
    return trail


def ids(trail, caller=SYSTEM, **matching):
    return [event.id for event in trail.events(caller, AuditFilter(**matching), limit=10).items]


def test_events_are_filtered_and_paged_newest_first(trail):
    assert ids(trail, type="wording") == ["4", "2"]
    assert ids(trail, actor="sam") == ["2", "1"]
    assert ids(trail, text="nº 30%") == ["3"]
    assert ids(trail, text="N%") == []
    assert ids(trail, since=now() + timedelta(hours=1)) == ids(trail, until=now() - timedelta(hours=1)) == []
    assert trail.types() == ["question", "wording"]
    first = trail.events(SYSTEM, AuditFilter(), limit=3)
    rest = trail.events(SYSTEM, AuditFilter(), limit=2, cursor=first.next_cursor)
    assert [event.id for event in first.items + rest.items] == ["5", "4", "3", "2", "1"]
    assert rest.next_cursor is None
    with pytest.raises(InvalidInputError, match="cursor"):
        trail.events(SYSTEM, AuditFilter(), limit=3, cursor="9" * 30)


def test_a_search_ignores_case_in_any_script_and_finds_what_json_escapes(trail):
    arguments = {"customer": "Ольга Éclair", "path": 'C:\\a "b" [c]^-&'}
    trail.record("tool_proposed", Caller(name="olga", role=Role.OPERATOR), {"arguments": arguments})
    for text in ("ольга éCLAIR", 'c:\\A "B" [c]^-&', "Olga"):
        assert ids(trail, text=text) == ["6"], text
    assert ids(trail, actor="Olga") == ["6"]
    assert ids(trail, actor="olg") == ids(trail, text="О.ьга") == ids(trail, SAM, text="olga") == []


def test_a_filtered_export_holds_what_is_listed_and_keeps_no_searched_text(trail):
    def exported(**matching):
        return [str(json.loads(line)["link"]["position"]) for line in trail.export(SYSTEM, AuditFilter(**matching))]

    assert exported(type="question") == ["1", "3", "5"]
    shown = ids(trail, actor=SYSTEM.name)
    assert exported(actor=SYSTEM.name) == shown[::-1]
    assert exported(text="qzcustomer") == ids(trail, text="qzcustomer") == []
    assert trail.events(SYSTEM, AuditFilter(), limit=1).items[0].details == {"filtered_by": ["text"]}


@pytest.mark.parametrize("matching", [{"since": "0001-01-01"}, {"until": "9999-12-31T23:59:59-05:00"}])
def test_a_time_at_the_end_of_the_calendar_is_refused(matching):
    with pytest.raises(ValueError, match="out of range"):
        AuditFilter(**matching)


def test_only_an_admin_reads_the_events_of_others(trail):
    assert ids(trail, SAM) == ["2", "1"]
    assert ids(trail, SAM, actor=SYSTEM.name) == []


def test_details_are_redacted_wherever_they_lie(trail):
    details = {"nested": [{"password": "x", "to": "jane@example.com"}], "by": SAM, "odd": "nul \0, half \ud83d"}
    trail.record("note", SAM, details)
    assert trail.events(SAM, AuditFilter(), limit=1).items[0].details == {
        "nested": [{"password": "[secret]", "to": "[email]"}],
        "by": {"name": "sam", "role": "operator"},
        "odd": "nul \0, half ?",
    }
    assert trail.verify().intact


def test_every_tampering_is_found(trail, database):
    def renumbered(old, new):
        return update(audit_events).where(audit_events.c.id == old).values(id=new)

    def edited(**values):
        return [update(audit_events).where(THIRD).values(values)]

    long_ago = datetime(2020, 1, 1, tzinfo=UTC)
    tamperings = [
        edited(actor="sam"),
        edited(type="wording"),
        edited(timestamp=long_ago),
        edited(erased_before=long_ago),
        edited(conversation="another"),
        edited(digest=None),
        edited(hash="0"),
        [delete(audit_events).where(THIRD)],
        [delete(audit_events).where(THIRD), renumbered(4, 3), renumbered(5, 4)],
        [renumbered(3, 9), renumbered(4, 3), renumbered(9, 4)],
        [update(audit_details).where(THIRD_DETAILS).values(text="{}")],
        [delete(audit_details).where(THIRD_DETAILS)],
    ]
    with database.read() as connection:
        sound = {table: connection.execute(select(table)).mappings().all() for table in (audit_events, audit_details)}
    for statements in tamperings:
        assert trail.verify().intact
        with database.write() as connection:
            for statement in statements:
                connection.execute(statement)
        found = trail.verify()
        assert not found.intact
        assert "vent 3 " in found.fault
        with database.write() as connection:
            for table, rows in sound.items():
                connection.execute(delete(table))
                connection.execute(table.insert(), list(map(dict, rows)))


def test_a_kept_head_shows_a_cut_off_end_but_allows_growth(trail, database):
    head = trail.verify().head
    trail.record("later", SAM, {})
    assert trail.verify(f" {head.upper()}\n").intact
    with database.write() as connection:
        connection.execute(delete(audit_events).where(audit_events.c.id >= 5))
    trail.record("replacement", SAM, {})
    assert trail.verify().intact
    assert "cut off" in trail.verify(head).fault
    assert not trail.verify("").intact


def test_writers_with_connections_of_their_own_make_one_chain(trail, database):
    def write(_):
        with closing(Database(database.engine.url.render_as_string())) as own:
            return [AuditTrail(AuditStore(own), now).record("note", SAM, {}) for _ in range(10)]

    with ThreadPoolExecutor(4) as pool:
        written = {event_id for batch in pool.map(write, range(4)) for event_id in batch}
    assert len(written) == 40
    assert (trail.verify().intact, trail.verify().events) == (True, 45)


def test_an_export_can_be_checked_by_the_documented_recipe(trail):
    def sha256(text):
        return hashlib.sha256(text.encode()).hexdigest()

    previous = "0" * 64
    for line in map(json.loads, trail.export(SAM)):
        link, details = line["link"], line["details"]
        assert link["digest"] == sha256(details["salt"] + "\0" + details["text"])
        assert link["previous"] == previous
        *hashed, previous = link.values()
        assert previous == sha256(json.dumps(hashed))
    assert link["type"] == "audit_exported"
    assert previous == trail.verify().head
