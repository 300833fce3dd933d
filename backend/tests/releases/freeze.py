"""Keeps this version's surface and a small record for later versions' tests: `python -m tests.releases.freeze`."""

import json
import lzma
import os
import sqlite3
import sys
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from grounded.app.backup import back_up
from grounded.app.settings import PREFIX
from grounded.app.tables import metadata
from grounded.app.wiring import open_server
from grounded.core.callers import COMMAND_LINE
from grounded.platform.database.connections import Database
from tests.releases import record, surface
from tests.support.mail import Dovecot, Postbox, Smtp
from tests.support.settings import settings_in
from tests.support.workspaces import open_company
from tests.support.zendesk import ZendeskStandIn

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
TEAM_FILES = HERE / "team"

LEFT_EMPTY = {
    "jobs": "A row lasts only while documents are being read.",
    "waiting_uploads": "A row lasts only until its upload is answered.",
}


def row_counts(file):
    with closing(sqlite3.connect(file)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables}


def faults_of(databases, own_folders):
    """What makes a record unfit to be kept."""
    filled = {table for file in databases for table, rows in row_counts(file).items() if rows}
    for table in sorted(metadata.tables.keys() - filled - LEFT_EMPTY.keys()):
        yield f"The table {table} is empty. Fill it in record.py, or give the reason in LEFT_EMPTY."
    stored = "\n".join(_texts(databases))
    yield from (f"The record names the folder {folder}." for folder in own_folders if f"{folder}{os.sep}" in stored)


def _texts(databases):
    """Read through the product, since a compressed value hides what it says."""
    for file in databases:
        with closing(Database(file)) as database, database.read() as connection:
            yield from (str(row) for table in metadata.sorted_tables for row in connection.execute(table.select()))


def _dumped(file):
    with closing(sqlite3.connect(file)) as connection:
        return "\n".join(connection.iterdump())


def _stored_data(folder):
    """Each database as text, at its place in the data directory, and a backup of them all as it was written."""
    data, backup = folder / "data", folder / "backup.db"
    with Dovecot() as dovecot, Smtp() as smtp, ZendeskStandIn() as zendesk:
        postbox = Postbox(dovecot, smtp)
        with record.team_files(TEAM_FILES, postbox, zendesk) as named:
            # The files name a workspace, which must be there before they are read.
            with open_server(settings_in(data), clock=lambda: record.NOW) as server:
                server.directory.add("shop", "The shop", COMMAND_LINE)
            with open_company(settings_in(data, **named), clock=lambda: record.NOW) as company:
                record.use_everything(company, postbox, zendesk)
                back_up(company.server.directory, backup)
    databases = sorted(data.rglob("grounded.db"))
    if faults := list(faults_of(databases, [folder, dovecot.folder, PROJECT, settings_in(data).cache_dir])):
        sys.exit("\n".join(faults))
    dumps = {file.relative_to(data).with_name("record.sql"): _text(_dumped(file)) for file in databases}
    return dumps | {"backup.db.xz": lzma.compress(backup.read_bytes())}


def _surface(version):
    openapi = surface.openapi()
    # The server reports the version that was installed, which lags behind until the next install.
    openapi["info"]["version"] = version
    documents = {"openapi.json": openapi, "mcp.json": surface.mcp_offer(), "formats.json": surface.formats()}
    files = {name: _text(json.dumps(each, indent=1, ensure_ascii=False)) for name, each in documents.items()}
    return files | {"names.txt": _text("\n".join(surface.names()))}


def _text(text):
    return f"{text}\n".encode()


def main():
    version = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    release = HERE / version
    if release.exists():
        sys.exit(f"Release {version} is frozen already. Raise the version in pyproject.toml.")
    # A developer's own settings would put the record into their database, or make it with other models.
    for name in [name for name in os.environ if name.startswith(PREFIX) and name != f"{PREFIX}CACHE_DIR"]:
        del os.environ[name]
    with TemporaryDirectory() as folder:
        files = _surface(version) | _stored_data(Path(folder))
    files |= {file.relative_to(HERE): file.read_bytes() for file in TEAM_FILES.glob("*.toml")}
    for name, content in files.items():
        (release / name).parent.mkdir(parents=True, exist_ok=True)
        (release / name).write_bytes(content)
    print(f"Froze release {version}.")


if __name__ == "__main__":
    main()
