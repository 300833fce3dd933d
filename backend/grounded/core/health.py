"""The state of the parts that the product depends on."""

from typing import Literal

from grounded.core.values import Frozen


class Dependency(Frozen):
    status: Literal["ok", "loading", "off", "down"]
    detail: str = ""
    """What is in use or, when it is down, the cause and how to mend it."""


class Health(Frozen):
    status: Literal["ok", "degraded"]
    dependencies: dict[str, Dependency]
