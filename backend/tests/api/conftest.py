from datetime import UTC, datetime

import pytest

from tests.support.desk import open_desk
from tests.support.settings import settings_in


class HandSetClock:
    now = datetime(2026, 3, 10, 12, tzinfo=UTC)

    def __call__(self):
        return self.now


@pytest.fixture
def desk_clock():
    return HandSetClock()


@pytest.fixture
def desk(settings, models, desk_clock):
    with open_desk(settings, models=models, clock=desk_clock) as desk:
        yield desk


@pytest.fixture(params=["models on SQLite", "no models on PostgreSQL"])
def either_desk(request, tmp_path, desk_clock):
    """Two set-ups that between them take each choice of database and of models."""
    if request.param == "models on SQLite":
        yield request.getfixturevalue("desk")
        return
    database_url = request.getfixturevalue("postgres").new_database()
    with open_desk(settings_in(tmp_path, embedding_model="none", database_url=database_url), clock=desk_clock) as desk:
        yield desk
