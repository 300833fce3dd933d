"""What an interrupted backup or restore leaves behind."""

import signal
import subprocess
import sys

from grounded.app import backup
from grounded.app.wiring import open_database, open_server

KILLED_WHILE_COPYING = """
import os, signal, sys
from pathlib import Path
from grounded.app import backup
from grounded.app.settings import Settings
from grounded.app.wiring import open_server

action, data_dir, file = sys.argv[1:]
backup._copy = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
with open_server(Settings(data_dir=data_dir)) as server:
    getattr(backup, action)(directory=server.directory, file=Path(file))
"""


def hidden(folder):
    return sorted(folder.rglob(".grounded-*"))


def test_the_next_start_clears_a_killed_backup_and_an_older_releases_restore(settings, tmp_path):
    open_database(settings).close()
    command = [sys.executable, "-c", KILLED_WHILE_COPYING, "back_up", settings.data_dir, "elsewhere/backup.db"]
    assert subprocess.run(command, cwd=tmp_path).returncode == -signal.SIGKILL
    assert list(tmp_path.glob("elsewhere/.grounded-*/record.db"))
    (settings.data_dir / ".grounded-k2_x9").mkdir()
    (settings.data_dir / ".grounded-k2_x9" / "record.db").touch()

    open_database(settings).close()

    assert hidden(tmp_path) == []


def test_the_next_start_clears_a_killed_restore(settings, tmp_path):
    with open_server(settings.model_copy(update={"data_dir": tmp_path / "old"})) as server:
        backup.back_up(server.directory, tmp_path / "backup.db")
    command = [sys.executable, "-c", KILLED_WHILE_COPYING, "restore", settings.data_dir, "backup.db"]
    assert subprocess.run(command, cwd=tmp_path).returncode == -signal.SIGKILL
    assert list(settings.data_dir.glob(".grounded-*/record.db"))

    open_database(settings).close()

    assert hidden(tmp_path) == []


def test_a_note_that_a_power_cut_left_zeroed_does_not_stop_a_start(settings, tmp_path):
    open_database(settings).close()
    (settings.data_dir / ".grounded-k2_x9.note").write_bytes(bytes(20))

    open_database(settings).close()

    assert hidden(tmp_path) == []


def test_a_start_leaves_a_running_backup_alone(settings, tmp_path, monkeypatch):
    copy = backup._copy

    def copy_during_a_start(*databases):
        before = hidden(tmp_path)
        open_database(settings).close()
        assert hidden(tmp_path) == before != []
        copy(*databases)

    monkeypatch.setattr(backup, "_copy", copy_during_a_start)
    with open_server(settings) as server:
        backup.back_up(server.directory, tmp_path / "backup.db")
    assert ((tmp_path / "backup.db").exists(), hidden(tmp_path)) == (True, [])
