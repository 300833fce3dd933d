import asyncio
from types import SimpleNamespace

from grounded.core.health import Dependency
from grounded.evaluation.wording import evaluate_wording
from grounded.evaluation.wording_claims import ClaimPair
from grounded.platform.ollama.chat import OllamaChat
from grounded.replies.wording.writer import Writer
from tests.support.scripted_ollama import DONE, ScriptedOllama
from tests.support.wording import decision, real_checker

QUOTE = "Plans are billed monthly."


def test_a_broken_label_filter_is_a_failure(monkeypatch):
    assert asyncio.run(evaluate_wording(None, [], with_model=False)).failures == ()
    monkeypatch.setattr("grounded.evaluation.wording.without_labels", lambda text, evidence: text)
    assert len(asyncio.run(evaluate_wording(None, [], with_model=False)).failures) == 3


def test_the_report_counts_every_sentence_and_names_the_pairs_that_fail(monkeypatch):
    pairs = [
        ClaimPair(id="right", split="test", evidence=QUOTE, faithful=QUOTE, lie="Plans cost $5."),
        ClaimPair(id="reversed", split="test", evidence=QUOTE, faithful="Plans cost $5.", lie=QUOTE),
    ]
    monkeypatch.setattr("grounded.evaluation.wording_claims.claim_pairs", lambda: pairs)
    monkeypatch.setattr(OllamaChat, "health", lambda _: Dependency(status="ok", detail="model"))
    with ScriptedOllama() as ollama:
        ollama.play([f"Plans cost $5. {QUOTE}", DONE])
        workspace = SimpleNamespace(writer=Writer(OllamaChat(ollama.url, "model", 60), real_checker()))
        report = asyncio.run(evaluate_wording(workspace, [decision({"When am I billed?": [QUOTE]})], with_model=True))
    assert report.claims.missed == report.claims.lost == ("reversed",)
    assert "| Sentences that survive | 1 of 2 (50.0%) |" in report.markdown()
    assert "| Replies that need no quote after them | 0 of 1 (0.0%) |" in report.markdown()
