import os
import signal
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from grounded.adapters.sql.database import Database
from grounded.adapters.sql.migrate import migrate
from grounded.domain.callers import LOCAL_USER
from grounded.server import application
from grounded.settings import PREFIX
from grounded.wiring import local_models, open_workbench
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
def workbench(settings, models):
    with open_workbench(settings, models=models) as workbench:
        yield workbench


@pytest.fixture
def client(workbench, settings):
    with TestClient(application(workbench, settings), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture(scope="session")
def sample_workbench(tmp_path_factory, models):
    """Shared by all tests, so none may change its documents."""
    settings = settings_in(tmp_path_factory.mktemp("samples"))
    with open_workbench(settings, keeps_index=True, models=models) as workbench:
        workbench.library.load_samples(LOCAL_USER)
        yield workbench
