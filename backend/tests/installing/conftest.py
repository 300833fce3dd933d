import pytest

from tests.support.server import environment


@pytest.fixture
def variables(settings, models):
    """For a `grounded` of another installation. It shares the converted models, and cannot import the checkout."""
    models.load()
    return {name: value for name, value in environment(settings).items() if name != "PYTHONPATH"}
