import pytest

from grounded.platform.ollama.chat import STAND_IN, OllamaServer
from tests.support.ollama import BareOllama
from tests.support.server import grounded
from tests.support.services import free_port


def prepare(settings, url, model):
    return grounded(settings.model_copy(update={"ollama_url": url, "ollama_model": model}), "ollama", "prepare")


def test_a_model_that_is_there_is_not_pulled(settings, ollama_url):
    result = prepare(settings, ollama_url, STAND_IN)
    assert (result.returncode, result.stdout) == (0, f"{STAND_IN} words the answers.\n")


@pytest.mark.slow
def test_when_the_pull_fails_the_stand_in_is_imported_and_named(settings):
    # The model's registry is a closed port, so that nothing is pulled wherever this runs.
    model = f"127.0.0.1:{free_port()}/library/absent:1b"
    with BareOllama() as ollama:
        result = prepare(settings, ollama.url, model)
        assert result.returncode == 0, result.stderr
        assert "could not be pulled" in result.stdout
        assert "small stand-in" in result.stdout
        assert OllamaServer(ollama.url).has(STAND_IN)


def test_without_ollama_the_cause_is_named(settings):
    result = prepare(settings, f"http://127.0.0.1:{free_port()}", "any")
    assert result.returncode != 0
    assert "Ollama is not running" in result.stderr
    assert "Traceback" not in result.stderr
