"""Accounts for tests."""

import subprocess

from grounded.core.callers import COMMAND_LINE, Role

PASSWORD = "correct horse"


def bearer(workspace, role):
    """Adds an account that is named after its role, and returns the headers that act as it."""
    workspace.server.accounts.add(role, Role(role), PASSWORD, COMMAND_LINE)
    return {"Authorization": f"Bearer {workspace.server.accounts.issue_token(role, '', COMMAND_LINE).secret}"}


def stored_bytes(folder):
    """Every file below the folder, journals included. Reading them in this process would drop SQLite's locks."""
    files = [file for file in folder.rglob("*") if file.is_file()]
    return subprocess.run(["cat", *files], stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
