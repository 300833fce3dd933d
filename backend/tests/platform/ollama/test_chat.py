import asyncio

import pytest

from grounded.platform.ollama.chat import STAND_IN, OllamaChat, OllamaServer
from grounded.replies.wording.writer import Writer
from tests.support.ollama import BareOllama
from tests.support.services import free_port, wait_until
from tests.support.wording import real_checker, worded

QUOTE = "An approved refund takes 5 to 10 business days to arrive."
PARTS = {"How long does a refund take?": [QUOTE]}


def writer_for(url, model, monkeypatch):
    monkeypatch.setattr("grounded.platform.ollama.chat.STALL_SECONDS", 200)
    return Writer(OllamaChat(url, model, 200), real_checker())


def test_a_real_model_words_an_answer(ollama_url, monkeypatch):
    writer = writer_for(ollama_url, STAND_IN, monkeypatch)
    text, wording = worded(writer, PARTS)
    assert wording.by in ("model", "mixed")
    assert "5 to 10 business days" in text
    assert text.endswith("[1]")
    assert writer.health().status == "ok"


def test_the_stand_in_words_for_a_missing_model_and_says_so(ollama_url, monkeypatch):
    writer = writer_for(ollama_url, "absent:1b", monkeypatch)
    assert "a small stand-in for absent:1b" in worded(writer, PARTS)[1].notice
    assert "stand-in" in writer.health().detail


def test_warming_up_loads_the_model_that_will_answer(ollama_url, monkeypatch):
    with OllamaServer(ollama_url).client(200) as client:
        client.generate(STAND_IN, keep_alive=0)
        wait_until(lambda: not client.ps().models, "the model to be unloaded")
        asyncio.run(writer_for(ollama_url, "absent:1b", monkeypatch).warm_up())
        assert [loaded.model for loaded in client.ps().models] == [STAND_IN]


def test_the_configured_model_is_used_as_soon_as_it_appears(ollama_url, monkeypatch):
    model = f"late-{free_port()}"
    writer = writer_for(ollama_url, model, monkeypatch)
    assert "stand-in" in writer.health().detail
    with OllamaServer(ollama_url).client(60) as client:
        client.copy(STAND_IN, model)
        try:
            assert writer.health().detail == model
            assert "stand-in" not in (worded(writer, PARTS)[1].notice or "")
        finally:
            client.delete(model)


def test_an_ollama_with_no_model_leaves_the_quote_and_says_how_to_get_one(monkeypatch):
    with BareOllama() as ollama:
        writer = writer_for(ollama.url, "absent:1b", monkeypatch)
        text, wording = worded(writer, PARTS)
        assert (text, wording.by) == (f"{QUOTE} [1]", "quote")
        assert "lacks the model absent:1b; `grounded ollama prepare`" in wording.notice
        assert writer.health().status == "down"


@pytest.mark.parametrize("url", ["http://127.0.0.1:{port}", "127.0.0.1:{port}", "http://127.0.0.1:port"])
def test_health_is_down_when_nothing_is_at_the_address(url):
    health = OllamaChat(url.format(port=free_port()), "model", 60).health()
    assert health.status == "down"
    assert "Answers are quoted" in health.detail
