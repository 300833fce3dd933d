import pytest

from grounded.core.english.figures import counted, figures_in, is_stated


def stated(claim, evidence):
    figures = figures_in(claim)
    assert figures
    return all(is_stated(figure, figures_in(evidence)) for figure in figures)


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("Seven days", "7 days"),
        ("two weeks", "a 14-day trial"),
        ("1 year", "12 months"),
        ("twenty-five percent", "25%"),
        ("two hundred and fifty", "250"),
        ("10k rows", "10,000 rows"),
        ("1.5 million", "1,500,000"),
        ("8 euros", "€8.00"),
        ("3-5 working days", "3 to 5 business days"),
        ("60 minutes", "an hour"),
        ("30 minutes", "half an hour"),
        ("2.5 days", "two and a half days"),
        ("a hundred and fifty seats", "150 seats"),
        ("half a million", "500,000"),
        ("9 a.m.", "9:00am"),
        ("90 days", "Retention in days: 90"),
    ],
)
def test_the_same_figure_in_other_words_is_stated(claim, evidence):
    assert stated(claim, evidence)


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("7 days", "17 days"),
        ("24 days", "24 hours"),
        ("3 days", "3 business days"),
        ("1 month", "30 days"),
        ("1 hour", "half an hour"),
        ("2 days", "two and a half days"),
        ("a thousand seats", "a hundred seats"),
        ("$8", "€8"),
        ("25 GB", "25 MB"),
        ("9 pm", "9 am"),
        ("99.99%", "99.9%"),
        ("7.2", "7.2.1"),
        ("3.1", "3.10"),
    ],
)
def test_another_figure_or_unit_is_not_stated(claim, evidence):
    assert not stated(claim, evidence)


def test_a_hundred_counts_something_and_a_day_need_not():
    assert [figure.number for figure in counted("a hundred requests a day")] == [100]


@pytest.mark.parametrize(
    ("one", "other", "same"), [("£5", "5 lbs", False), ("£5", "five pounds", True), ("5 lb", "5 pounds", True)]
)
def test_money_is_not_weight(one, other, same):
    assert figures_in(one)[0].equals(figures_in(other)[0]) == same
