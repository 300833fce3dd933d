import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grounded.evaluation.wording_claims import check_claim_pairs
from grounded.replies.claims.checker import STRICT_RULE, ClaimChecker
from tests.support.wording import real_checker

STRICT = ClaimChecker(None)
LIMITS = "The limit is 60 requests a minute on Starter and 600 on Business."


@pytest.mark.slow
def test_the_claim_pairs_meet_their_floors():
    figures = check_claim_pairs(real_checker())
    assert min(share.value for share in figures.caught.values()) >= 0.95, figures.missed
    assert min(share.value for share in figures.kept.values()) >= 0.85, figures.lost


@pytest.mark.parametrize(
    ("evidence", "faithful", "lie"),
    [
        ("The link expires after 7 days.", "Your link expires after seven days.", "Your link expires after 7 hours."),
        ("The trial lasts 14 days.", "The trial lasts two weeks.", "The trial lasts a month."),
        ("SSO is not available on Starter.", "Starter doesn't have SSO.", "SSO is available on Starter."),
        (LIMITS, "The limit on Business is 600 requests a minute.", "The limit on Starter is 600 requests a minute."),
        (
            "You have 14 days to ask for a refund.",
            "You can ask for a refund within 14 days.",
            "A refund takes 14 days.",
        ),
        ("You can cancel at any time.", "You may cancel at any time.", "You can cancel at any time for a full refund."),
        ("Replay needs SDK 7.2.1.", "For replay you need SDK 7.2.1.", "Replay needs SDK 7.2."),
        ("Run `app sync --dry-run`.", "Please run `app sync --dry-run`.", "Run `app sync --force`."),
        ("Preview with `app sync --dry-run`.", "Preview it with `app sync --dry-run`.", "Preview with `app sync`."),
        ("See https://example.com/a.", "Please see https://example.com/a.", "See [this](https://example.org/a)."),
        ("Run:\n\n```\nrm -r build/cache\n```", "```sh\nrm -r build/cache\n```", "```sh\nrm -r build\n```"),
        ("Plans are billed monthly.", "Sorry for the trouble!", "Sorry for the trouble, we will refund you!"),
        ("Plans are billed monthly.", "Let me know if you need anything else.", "Thanks, you can do that."),
        ("Plans are billed monthly.", "Yes, plans are billed monthly.", "Yes."),
        ("Plans are billed monthly.", "**Plans** are billed monthly.", "Plans are billed monthly ~~and are free~~."),
        ("SSO is on Starter? No, it is not.", "SSO is not on Starter.", "SSO is on Starter."),
    ],
)
def test_a_faithful_sentence_passes_and_its_lie_does_not(evidence, faithful, lie):
    assert real_checker().verify(faithful, evidence).supported
    assert not real_checker().verify(lie, evidence).supported


@pytest.mark.parametrize(
    ("question", "claim", "supported"),
    [
        ("Can I keep a cat?", "Yes, you may keep one cat.", True),
        ("Can I keep a cat?", "No.", False),
        ("Can I keep a dog?", "Yes, you may keep one cat.", False),
        ("Can I keep a dog?", "Of course!", False),
        ("Can I keep a cat?", "Yes, you can.", True),
        ("How many cats can I keep?", "Sure! You may keep one cat.", True),
    ],
)
def test_a_yes_or_no_is_checked_against_the_question(question, claim, supported):
    assert real_checker().verify(claim, "You may keep one cat.", question).supported is supported


def test_nothing_is_supported_by_no_evidence():
    assert not real_checker().verify("Refunds are possible.", "").supported


@pytest.mark.parametrize(
    ("claim", "supported"),
    [
        ("On Business the limit is 600 requests a minute.", True),
        ("On Starter the limit is 600 requests a minute.", False),
        ("The cap is 60 requests a minute on Starter.", False),
        ("On Starter, SSO is not available.", True),
        ("SSO is available on Starter.", False),
    ],
)
def test_the_strict_rule_needs_every_content_word_and_says_so(claim, supported):
    result = STRICT.verify(claim, f"{LIMITS} SSO is not available on Starter.")
    assert result.supported is supported
    assert STRICT_RULE in result.reason


TEXT = st.lists(st.sampled_from([*"ab19 .,\n`|[]$%-", "one ", "hundred ", " days", "Yes", "```", "٣"])).map("".join)


@settings(max_examples=300)
@given(TEXT, TEXT)
def test_the_score_always_agrees_with_the_result(claim, evidence):
    result = STRICT.verify(claim, evidence, "Can I?")
    assert result.supported is (result.score >= 0.5)
