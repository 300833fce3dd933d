import threading

import anyio

from grounded.core.errors import UnavailableError
from grounded.core.health import Dependency
from grounded.platform import checkup


def test_a_frozen_dependency_is_down_and_is_probed_once_until_it_answers(monkeypatch):
    thawed, probed = threading.Event(), []

    def frozen():
        probed.append(1)
        thawed.wait()
        return Dependency(status="ok")

    examined = checkup.Checkup({"database": frozen})
    with monkeypatch.context() as patch:
        patch.setattr(checkup, "PROBE_SECONDS", 0.05)
        for _ in range(3):
            health = anyio.run(examined.health)
            assert (health.status, "no answer" in health.dependencies["database"].detail) == ("degraded", True)
    thawed.set()
    examined._latest["database"].result()
    assert probed == [1]
    assert anyio.run(examined.health).status == "ok"


def test_a_probe_that_fails_names_the_cause():
    def failing():
        raise UnavailableError("It is away.")

    health = anyio.run(checkup.Checkup({"index": failing}).health)
    assert health.dependencies == {"index": Dependency(status="down", detail="It is away.")}
