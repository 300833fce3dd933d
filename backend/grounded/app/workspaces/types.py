"""A workspace as the server lists it."""

from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.core.values import Frozen

LONGEST_NAME = 80
HOME_RECORD = ""
"""The record of `default`, which is the configured database itself."""


class WorkspaceEntry(Frozen):
    id: str
    name: str
    record: str
    """Names its folder, schema and collections. It is never used again, so a new workspace inherits nothing."""


DEFAULT_ENTRY = WorkspaceEntry(id=DEFAULT_WORKSPACE, name="Default", record=HOME_RECORD)
