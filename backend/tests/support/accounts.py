"""Accounts for tests."""

import subprocess
import zlib
from contextlib import suppress

from grounded.core.callers import COMMAND_LINE, Role
from grounded.platform.database.packed import pack
from grounded.platform.database.primer import PRIMER

PASSWORD = "correct horse"


def bearer(workspace, role):
    """Adds an account that is named after its role, and returns the headers that act as it."""
    workspace.server.accounts.add(role, Role(role), PASSWORD, COMMAND_LINE)
    return {"Authorization": f"Bearer {workspace.server.accounts.issue_token(role, '', COMMAND_LINE).secret}"}


def stored_bytes(folder):
    """Every file below the folder, journals included, and whatever can be unpacked from them."""
    files = [file for file in folder.rglob("*") if file.is_file()]
    # Reading them in this process would drop SQLite's locks.
    stored = subprocess.run(["cat", *files], stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    header = pack(" " * 1000)[:6]
    return b"\n".join([stored, *(_unpacked_in_part(header + rest) for rest in stored.split(header)[1:])])


def _unpacked_in_part(packed):
    """Up to where it ends, or where another page interrupts it."""
    unpacker, text = zlib.decompressobj(zdict=PRIMER), b""
    with suppress(zlib.error):
        for start in range(0, len(packed), 64):
            text += unpacker.decompress(packed[start : start + 64])
            if unpacker.eof:
                break
    return text
