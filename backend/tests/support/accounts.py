"""Accounts for tests."""

from grounded.core.callers import COMMAND_LINE, Role

PASSWORD = "correct horse"


def bearer(workspace, role):
    """Adds an account that is named after its role, and returns the headers that act as it."""
    workspace.server.accounts.add(role, Role(role), PASSWORD, COMMAND_LINE)
    return {"Authorization": f"Bearer {workspace.server.accounts.issue_token(role, '', COMMAND_LINE).secret}"}


def stored_bytes(folder):
    """Every file below the folder, journals included."""
    return b"\n".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
