import pytest

from grounded.platform.ollama.chat import STAND_IN, OllamaServer
from tests.support.ollama import BareOllama
from tests.support.services import free_port


@pytest.fixture
def prepare(settings, command):
    def prepare(url, model):
        return command(settings.model_copy(update={"ollama_url": url, "ollama_model": model}), "ollama", "prepare")

    return prepare


def test_a_model_that_is_there_is_not_pulled(prepare, ollama_url):
    result = prepare(ollama_url, STAND_IN)
    assert (result.returncode, result.stdout) == (0, f"{STAND_IN} words the answers.\n")


@pytest.mark.slow
def test_when_the_pull_fails_the_stand_in_is_imported_and_named(prepare):
    # The model's registry is a closed port, so that nothing is pulled wherever this runs.
    model = f"127.0.0.1:{free_port()}/library/absent:1b"
    with BareOllama() as ollama:
        result = prepare(ollama.url, model)
        assert result.returncode == 0, result.stderr
        assert "could not be pulled" in result.stdout
        assert "small stand-in" in result.stdout
        assert OllamaServer(ollama.url).has(STAND_IN)


def test_without_ollama_the_cause_is_named(prepare):
    result = prepare(f"http://127.0.0.1:{free_port()}", "any")
    assert result.returncode != 0
    assert "Ollama is not running" in result.stderr
    assert "Traceback" not in result.stderr
