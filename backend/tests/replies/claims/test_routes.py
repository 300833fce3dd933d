import pytest

from grounded.replies.types import MAX_CLAIM_CHARACTERS, MAX_EVIDENCE_CHARACTERS

FILLER = "".join(f"Office {number} has a kitchen and a meeting room. " for number in range(400))
EVIDENCE = f"{FILLER}A reset link expires after 24 hours. {FILLER}"


@pytest.mark.parametrize(
    ("claim", "supported"),
    [("Your reset link expires after 24 hours.", True), ("A reset link does not expire after 24 hours.", False)],
)
def test_evidence_may_be_longer_than_the_models_window(client, claim, supported):
    result = client.post("/api/verify", json={"claim": claim, "evidence": EVIDENCE}).json()
    assert result["supported"] is supported
    assert (result["score"] >= 0.5) is supported
    assert result["reason"]


@pytest.mark.parametrize(
    "body",
    [
        {"claim": " ", "evidence": "It is free."},
        {"claim": "It is free."},
        {"claim": "a" * (MAX_CLAIM_CHARACTERS + 1), "evidence": "It is free."},
        {"claim": "It is free.", "evidence": "a" * (MAX_EVIDENCE_CHARACTERS + 1)},
    ],
)
def test_bad_input_is_refused_by_name(client, body):
    response = client.post("/api/verify", json=body)
    assert response.status_code == 422
    assert "claim" in response.text or "evidence" in response.text
