import signal

import pytest

from tests.support.server import Server
from tests.support.settings import settings_in


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_server_that_is_stopped_as_it_loads_leaves_the_whole_record_in_one_file(tmp_path, how):
    settings = settings_in(tmp_path)
    with Server(settings) as server:
        assert (settings.data_dir / "grounded.db-wal").exists()
        server.stop(how)
        assert "Traceback" not in server.log.read_text()
    assert server.process.returncode == -how
    assert [file.name for file in settings.data_dir.glob("grounded.db*")] == ["grounded.db"]
