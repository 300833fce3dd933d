import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import text

from grounded.app.wiring import now
from grounded.audit.store import AuditStore
from grounded.audit.trail import AuditTrail
from grounded.audit.types import AuditFilter
from grounded.core.callers import LOCAL_USER
from grounded.platform.database.packed import pack, unpack
from grounded.platform.database.primer import PRIMER
from tests.support.accounts import stored_bytes

LONG = "Ask for Łucja at the desk. " * 40


@pytest.fixture
def trail(database):
    trail = AuditTrail(AuditStore(database), now)
    trail.record("note", LOCAL_USER, {"note": LONG})
    return trail


def test_the_primer_is_the_one_that_stored_values_were_packed_with():
    assert hashlib.sha256(PRIMER).hexdigest() == "8ddc9d396b1bee94b61053fdb8814b69560839ba60d0c0087af212f8addd02af"


@given(st.text(), st.integers(1, 300))
def test_any_text_comes_back(piece, times):
    assert unpack(pack(piece * times)) == piece * times


def test_a_long_value_is_read_searched_and_proved(trail):
    [event] = trail.events(LOCAL_USER, AuditFilter(text="for łucja"), limit=5).items
    assert (event.details, trail.verify().intact) == ({"note": LONG}, True)
    assert not trail.events(LOCAL_USER, AuditFilter(text="for olga"), limit=5).items


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.usefixtures("trail")
def test_it_takes_little_room_and_the_privacy_tests_still_see_it(database, tmp_path):
    with database.read() as connection:
        assert connection.scalar(text("SELECT length(text) FROM audit_details")) < len(LONG) / 10
    assert LONG.encode() in stored_bytes(tmp_path)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize("damaged", ["substr(text, 1, 30)", "x'0102'"])
def test_a_damaged_value_breaks_the_proof(database, trail, damaged):
    with database.write() as connection:
        connection.execute(text(f"UPDATE audit_details SET text = {damaged}"))
    assert trail.verify().fault == "An event was edited and cannot be read."
