import os
import signal
from contextlib import closing
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from grounded.app.serve import application
from grounded.app.settings import PREFIX
from grounded.app.wiring import local_models, open_workspace
from grounded.core.callers import LOCAL_USER
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate
from tests.support.desk import open_desk
from tests.support.settings import settings_in

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A developer's own settings must not reach the tests, apart from where the models are cached.
for name in [name for name in os.environ if name.startswith(PREFIX) and name != f"{PREFIX}CACHE_DIR"]:
    del os.environ[name]


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    location = (
        tmp_path / "grounded.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    )
    with closing(Database(location)) as database:
        migrate(database)
        yield database


@pytest.fixture
def settings(tmp_path):
    return settings_in(tmp_path / "data")


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """The default models, loaded once for all tests."""
    return local_models(settings_in(tmp_path_factory.mktemp("models")))


@pytest.fixture
def workspace(settings, models):
    with open_workspace(settings, models=models) as workspace:
        yield workspace


@pytest.fixture
def client(workspace, settings):
    with TestClient(application(workspace, settings), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture(scope="session")
def sample_workspace(tmp_path_factory, models):
    """Shared by all tests, so none may change its documents."""
    settings = settings_in(tmp_path_factory.mktemp("samples"))
    with open_workspace(settings, keeps_index=True, models=models) as workspace:
        workspace.library.load_samples(LOCAL_USER)
        yield workspace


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
