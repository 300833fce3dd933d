import pytest

from grounded.messages import Messages


@pytest.fixture(scope="session")
def messages(models):
    return Messages(models.messages)


@pytest.fixture(params=["default", "no model"])
def either(request, messages):
    """For what the very small model must get right too."""
    return messages if request.param == "default" else Messages(None)
