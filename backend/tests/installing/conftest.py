import pytest


@pytest.fixture
def variables(settings, models):
    """For a `grounded` of another installation. It shares the converted models, and cannot import the checkout."""
    models.load()
    return {name: value for name, value in settings.environment().items() if name != "PYTHONPATH"}
