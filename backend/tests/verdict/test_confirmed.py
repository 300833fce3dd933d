import pytest

from grounded.verdict.confirmed import answering
from grounded.verdict.meaning import Meaning
from grounded.verdict.types import Precedent

SAME_WORDS = [
    ("Can I get my money back?", "can i get my money back"),
    ("Can I get my money back?", "Is it possible to get my money back, please?"),
    ("How do I close my account?", "How can we close our account?"),
    ("How do I export an invoice?", "how to export invoices"),
    ("Can ada@example.org be an admin?", "Can ada@example.com be an admin?"),
]
REWORDINGS = [
    ("Can I get my money back?", "Is it possible to get my money back?"),
    ("Can I get my money back?", "Could I have my money back?"),
    ("Can I get my money back?", "How do I get my money back?"),
    ("Can I get my money back?", "can i get my money returned"),
    ("How do I close my account?", "How can I shut down my account?"),
    ("How do I close my account?", "What is the way to close an account?"),
    ("How do I remove a teammate?", "How do I remove a team member?"),
    ("How do I remove a teammate?", "How do I remove a colleague?"),
    ("How do I change my billing address?", "How can I update my billing address?"),
    ("Where can I find my invoices?", "Where do I see my invoices?"),
    ("Where can I find my invoices?", "How do I find my invoices?"),
    ("Do you offer a student discount?", "Is there a discount for students?"),
    ("Do you offer a student discount?", "Do students get a discount?"),
    ("How long does the boiler warranty last?", "How long is the warranty on the boiler?"),
    ("How much does the Starter plan cost?", "What is the price of the Starter plan?"),
    ("Can I bring my dog to the office?", "Am I allowed to bring my dog into the office?"),
    ("Can I bring my dog to the office?", "Can I take my dog to the office?"),
    ("Why was my card declined?", "Why did my card get rejected?"),
    ("How do I turn off email alerts?", "How do I disable email alerts?"),
    ("How do I turn off email alerts?", "How can I switch off e-mail alerts?"),
    ("My dashboard is empty, what's wrong?", "Why is my dashboard empty?"),
    ("My dashboard is empty, what's wrong?", "My dashboard is blank, what is wrong?"),
    ("Can I buy extra seats?", "Can I purchase additional seats?"),
    ("How do I stop the robot from emailing me?", "How can I stop the robot emailing me?"),
]
NEAR_MISSES = [
    ("How much does the Starter plan cost?", "How much does the Business plan cost?"),
    ("how much does the starter plan cost", "how much does the pro plan cost"),
    ("Can I get a refund on a monthly plan?", "Can I get a refund on a yearly plan?"),
    ("Can I get a refund within 14 days?", "Can I get a refund within 40 days?"),
    ("Can I get a refund before 14 days?", "Can I get a refund after 14 days?"),
    ("How do I turn off email alerts?", "How do I turn on email alerts?"),
    ("How do I disable email alerts?", "How do I enable email alerts?"),
    ("How do I turn off email alerts?", "How do I turn off SMS alerts?"),
    ("How do I reset my password?", "How do I reset my router password?"),
    ("How do I reset my password?", "How do I reset my API key?"),
    ("How do I reset my password?", "How do I reset my PIN?"),
    ("How do I reset my password?", "Why can't I reset my password?"),
    ("How do I reset my password?", "Why should I reset my password?"),
    ("How do I reset my password?", "How do I reset my colleague's password?"),
    ("How do I export my data?", "How do I import my data?"),
    ("How do I export my data?", "How do I export my data to Salesforce?"),
    ("How do I move from Starter to Business?", "How do I move from Business to Starter?"),
    ("Can I bring my dog to the office?", "Can I bring my cat to the office?"),
    ("Can I bring my dog to the office?", "Can I bring my child to the office?"),
    ("How long does the boiler warranty last?", "How long does the dishwasher warranty last?"),
    ("How do I close my account?", "How do I pause my account?"),
    ("How do I close my account?", "How do I reopen my account?"),
    ("How do I remove a teammate?", "How do I invite a teammate?"),
    ("How do I remove a teammate?", "How do I remove an admin?"),
    ("Do you offer a student discount?", "Do you offer a teacher discount?"),
    ("Do you offer a student discount?", "Do you offer a nonprofit discount?"),
    ("Where can I find my invoices?", "Where can I find my contracts?"),
    ("Where can I find my invoices?", "When will I get my invoices?"),
    ("How do I change my billing address?", "How do I change my shipping address?"),
    ("How do I change my billing address?", "How do I change my billing email?"),
    ("Can I get my money back?", "Can I get my data back?"),
    ("Can I upgrade my plan?", "Can I downgrade my plan?"),
    ("Can I log in with a password?", "Can I log in without a password?"),
    ("How do I log in?", "How do I log out?"),
    ("Does it work on Android?", "Does it work on iOS?"),
    ("Can an admin remove an owner?", "Can an owner remove an admin?"),
    ("How do I delete a project?", "How do I archive a project?"),
    ("How do I delete a project?", "How do I delete all projects?"),
    ("Can I pay by card?", "Must I pay by card?"),
    ("How do I cancel my subscription?", "How do I cancel my order?"),
    ("How do I get a refund?", "How long does a refund take?"),
    ("Can I return a laptop?", "Can I return a phone?"),
    ("How do I delete a project?", "How do I delete a workspace?"),
    ("Can I change my username?", "Can I change my name?"),
    ("How do I upload a photo?", "How do I upload a video?"),
    ("Can I get a refund of $50?", "Can I get a refund of $500?"),
    ("What does error E4012 mean?", "What does error E4021 mean?"),
    ("Is SSO included?", "Is SSO not included?"),
    ("Can I connect Slack?", "Can I connect Teams?"),
]


@pytest.fixture(scope="module")
def meaning(models):
    return Meaning(models.embedder, models.entailment)


def is_answered(confirmed, asked, meaning):
    return answering(asked, [Precedent(confirmed, "chunk", "ada")], meaning) is not None


@pytest.mark.parametrize(("confirmed", "asked"), SAME_WORDS)
def test_the_same_words_need_no_model(confirmed, asked):
    assert is_answered(confirmed, asked, Meaning())


@pytest.mark.parametrize(("confirmed", "asked"), REWORDINGS)
def test_a_close_rewording_is_answered(confirmed, asked, meaning):
    assert is_answered(confirmed, asked, meaning)


@pytest.mark.parametrize(("confirmed", "asked"), NEAR_MISSES)
def test_a_near_miss_is_not(confirmed, asked, meaning):
    assert not is_answered(confirmed, asked, meaning)
    assert not is_answered(asked, confirmed, meaning)
    assert not is_answered(confirmed, asked, Meaning())


def test_the_same_wording_beats_a_newer_rewording_and_the_newest_of_equals_wins(meaning):
    precedents = [
        Precedent("How can I shut down my account?", "reworded", "ada"),
        Precedent("How do I close my account?", "newer", "ada"),
        Precedent("How do I close my account?", "older", "ben"),
    ]

    assert answering("How do I close my account?", precedents, meaning).chunk_id == "newer"
