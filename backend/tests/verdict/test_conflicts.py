import pytest

from grounded.messages import Request
from grounded.verdict.conflicts import compare
from grounded.verdict.meaning import Meaning
from grounded.verdict.types import Reason
from tests.support.documents import add, ask
from tests.support.rulings import passage

WINDOW = "How long do I have to request a refund?"
POLICY = "Refund policy: You can request a refund within 30 days of purchase."
SSO = "Is SSO available on the Starter plan?"
TABLE = "Limits: | Plan | Requests per minute |\n| --- | --- |\n| Starter | {} |\n| Business | 600 |"

# Each is a request and two documents, written "heading: text".
PLAIN_CONFLICTS = [
    (WINDOW, POLICY, "Billing FAQ: You can request a refund within 14 days of purchase."),
    (WINDOW, POLICY, "Refund policy (2023): You can request a refund within two weeks of purchase."),
    (
        WINDOW,
        POLICY,
        "Old refund policy: Invoices come by e-mail. You can request a refund within 2 months of purchase.",
    ),
    ("How long does a refund take?", "Refunds: A refund takes 5 to 10 days.", "Payments: A refund takes 3-5 days."),
    (
        "What does the Pro plan cost?",
        "Pricing: The Pro plan costs $29 a month.",
        "Plans: The Pro plan costs $39 a month.",
    ),
    ("What is the upload limit?", "Uploads: The upload limit is 25 MB.", "Attachments: The upload limit is 1 GB."),
    ("What is the rate limit on Starter?", TABLE.format(60), TABLE.format(100)),
    (SSO, "SSO: SSO is available on the Starter plan.", "Plans: SSO is not available on the Starter plan."),
    (SSO, "SSO: SSO is unavailable on the Starter plan.", "Plans: SSO is available on the Starter plan."),
    (
        "Are pets allowed?",
        "Lease: Pets are allowed in the building.",
        "House rules: Pets are prohibited in the building.",
    ),
    ("Can I export my data?", "Export: You can export your data as CSV.", "FAQ: You can’t export your data."),
    ("Do you ship abroad?", "FAQ > Do you ship abroad?: Yes, to most countries.", "Help > Do you ship abroad?: No."),
]
REWORDED_CONFLICTS = [
    (WINDOW, POLICY, "Terms of service: Customers may request a full refund for up to 60 days, by writing to us."),
    (WINDOW, POLICY, "Billing: Refunds are available up to 14 days after you buy."),
    (
        "How long are events kept?",
        "Data retention: Events are kept for 90 days.",
        "Privacy: We store events for 30 days.",
    ),
    (SSO, "SSO: SSO is available on the Starter plan.", "Plans: The Starter plan does not include SSO."),
    (SSO, "SSO: SSO is available on all plans, including Starter.", "Plans: SSO is not available on the Starter plan."),
]
NO_CONFLICTS = [
    (WINDOW, POLICY, "Billing FAQ: You can request a refund within thirty days of purchase."),
    (WINDOW, POLICY, "Billing FAQ: You can request a refund within 1 month of purchase."),
    (WINDOW, POLICY, "Billing FAQ: A refund reaches your card in 5 days."),
    ("How long for a refund?", POLICY, "Billing FAQ: A refund takes 5 days."),
    ("How long is the free trial?", "Trial: The free trial lasts 14 days.", "FAQ: We extend a free trial by 7 days."),
    ("How long are events kept?", "Data: Events are kept for 90 days.", "FAQ: Deleted events are kept for 7 days."),
    (WINDOW, POLICY, "Contracts: Enterprise customers can request a refund within 90 days of purchase."),
    (WINDOW, POLICY, "Billing FAQ: On annual plans you can request a refund within 60 days of purchase."),
    (
        "What is the rate limit?",
        "Starter plan: The rate limit is 60 a minute.",
        "Business plan: The rate limit is 600 a minute.",
    ),
    ("What is the rate limit?", "Starter: The rate limit is 60 a minute.", "Business: The rate limit is 600 a minute."),
    ("What is the rate limit?", "Limits: Starter has a rate limit of 60.", "API: Business has a rate limit of 600."),
    ("What is the rate limit on Starter?", TABLE.format(60), TABLE.format(60)),
    (
        "How long is the warranty?",
        "Boiler warranty: The warranty lasts 5 years.",
        "Dishwasher warranty: The warranty lasts 2 years.",
    ),
    (
        "How long is the boiler warranty?",
        "Boiler: The warranty lasts 5 years.",
        "Dishwasher: The warranty lasts 2 years.",
    ),
    (
        "How long does shipping take?",
        "Shipping: Standard shipping takes 5 days.",
        "FAQ: Express shipping takes 2 days.",
    ),
    ("What does it cost?", "Pricing: 10,000 events cost $9.", "Plans: 100,000 events cost $19."),
    ("Which version is needed?", "Android SDK: The SDK needs version 12.", "iOS SDK: The SDK needs version 15."),
    (SSO, "SSO: SSO is not available on the Starter plan.", "Plans: SSO is available on the Business plan."),
    (SSO, "Starter plan: SSO is not available.", "Business plan: SSO is available."),
    (SSO, "SSO: SSO is not available on the Starter plan.", "Plans: SSO is unavailable on the Starter plan."),
    (
        "Can I delete a project?",
        "Projects: You can delete a project.",
        "Locks: You cannot delete a project that is locked.",
    ),
    (SSO, "SSO: It is not included in Starter.", "Retention: Events are kept for 30 days on the Starter plan."),
    (
        "How do I protect a link?",
        "Links: If you protect a link, people need its password to see it.",
        "Embeds: Protected links cannot be embedded.",
    ),
    ("How long is the wait?", "Locked > The wait: After six hours:", "Deleted: The wait is 24 hours after deleting."),
    ("Do I get an e-mail?", "Sign-up: You get an e-mail.", "Problems: If you do not get an e-mail, write to us."),
    ("Do you ship abroad?", "FAQ > Do you ship abroad?: Yes.", "Help > Do you ship on Sundays?: No."),
]


@pytest.fixture(scope="module")
def meaning(models):
    return Meaning(models.embedder, models.entailment)


def conflict(request, one, other, meaning):
    documents = (document.split(": ", 1) for document in (one, other))
    passages = [passage(text, heading, name) for (heading, text), name in zip(documents, ("a.md", "b.md"), strict=True)]
    return compare(Request(text=request), [passages[0].cite()], passages, meaning).conflict


@pytest.mark.parametrize("case", PLAIN_CONFLICTS + REWORDED_CONFLICTS)
def test_a_disagreement_is_refused_whichever_document_is_found_first(case, meaning):
    request, one, other = case
    assert conflict(request, one, other, meaning)
    assert conflict(request, other, one, meaning)


@pytest.mark.parametrize("case", PLAIN_CONFLICTS)
def test_a_plain_disagreement_is_found_without_models(case):
    assert conflict(*case, Meaning())


@pytest.mark.parametrize("case", NO_CONFLICTS)
def test_agreement_exceptions_and_other_products_are_no_conflict(case, meaning):
    assert not conflict(*case, meaning)
    assert not conflict(*case, Meaning())


def test_the_refusal_shows_just_the_two_sentences(workspace):
    sentence = "You can request a refund within {} days of purchase."
    add(workspace, {"a.md": sentence.format(30), "b.md": f"We take cards. {sentence.format(14)}"})
    ruling = ask(workspace, WINDOW)

    assert ruling.reason is Reason.CONFLICTING_SOURCES
    assert ruling.citations == ()
    assert sorted((quote.filename, quote.start, quote.quote) for quote in ruling.conflict) == [
        ("a.md", 0, "You can request a refund within 30 days of purchase."),
        ("b.md", 15, "You can request a refund within 14 days of purchase."),
    ]
    assert sorted(lead.filename for lead in ruling.closest) == ["a.md", "b.md"]
