import pytest
from bs4 import BeautifulSoup

from grounded.knowledge.formats.extract import extract
from grounded.knowledge.formats.html import DEEPEST_NESTING
from grounded.knowledge.types import UnreadableError

ARTICLE = "<h1>Refunds</h1><p>They take 14 days, and are paid to the card that was used for the order.</p>"
TEXT = "# Refunds\n\nThey take 14 days, and are paid to the card that was used for the order."


def read(page):
    return extract(page.encode(), ".html").text


@pytest.mark.parametrize(
    "page",
    [
        f'{ARTICLE}<div class="cc"><span>This website uses cookies.</span><div><a>Got it!</a></div></div>',
        f"<div>We use some essential cookies. <button>Accept all</button></div>{ARTICLE}",
        f'<div><a href="/">Acme</a> | <a href="/new">Submit a request</a></div><div>{ARTICLE}</div>',
        f'<table><tr><td colspan=2><a href="/">Acme</a><tr><td><a href="/a">Home</a><td>{ARTICLE}</table>',
        f'{ARTICLE}<section class="comments">Mine took 90 days.</section>',
        f"""<!-- saved from url=(0026)https://help.example.com/r -->{ARTICLE}
        <h3>Related articles</h3><ul><li><a href="https://help.example.com/s">Can I export?</a></ul>""",
    ],
    ids=["cookie link", "cookie button", "menu", "layout table", "comments", "related articles"],
)
def test_a_site_that_marks_nothing_is_left_out_too(page):
    assert read(page) == TEXT


def test_what_an_article_says_about_cookies_stays():
    assert "We use two cookies" in read(f'{ARTICLE}<p>We use two cookies. <a href="/c">Read why</a>.</p>')


def test_a_callout_among_the_paragraphs_stays():
    assert read(f"{ARTICLE}<aside>Never in cash.</aside>") == f"{TEXT}\n\nNever in cash."


def test_a_comparison_keeps_its_plans_its_ticks_and_what_holds_for_all():
    page = """<table><tr><th colspan=3>Compare<tr><th rowspan=2>Feature<th colspan=2>Plan<tr><th>Free<th>Team
        <tr><td>SSO<td><img alt="No"><td><svg><title>Yes</title></svg><tr><td>Seats<td colspan=2>Unlimited</table>"""
    assert read(page).splitlines() == [
        *("Compare", "", "| Feature | Plan Free | Plan Team |", "| --- | --- | --- |"),
        *("| SSO | No | Yes |", "| Seats | Unlimited | Unlimited |"),
    ]


@pytest.mark.parametrize(("label", "phone"), [("th", "Ask us"), ("td", "0800 123")])
def test_the_first_of_labelled_values_names_no_column(label, phone):
    page = f"<table><tr><{label}>Phone<td>{phone}<tr><{label}>Hours<td>9 to 5</table>"
    assert read(page) == f"- Phone: {phone}\n- Hours: 9 to 5"


def test_parsing_stops_at_the_first_tag_that_is_too_deep(monkeypatch):
    opened, push = [], BeautifulSoup.pushTag
    monkeypatch.setattr(BeautifulSoup, "pushTag", lambda page, tag: opened.append(tag) or push(page, tag))
    with pytest.raises(UnreadableError, match="nested"):
        read("<div>" * 100_000)
    assert len(opened) == DEEPEST_NESTING + 1


def test_the_words_of_two_blocks_never_run_together():
    page = """<article><header>One</header><aside>Two</aside><address>Three</address><figure>Four</figure>\
<button aria-expanded="false">Five?</button>Six<h2><button aria-expanded="false">Seven?</button></h2></article>"""
    assert read(page).split("\n\n") == ["One", "Two", "Three", "Four", "Five?", "Six", "## Seven?"]


def test_a_short_article_beside_a_long_menu_stays():
    menu = '<div class="sidebar">' + '<a href="/a">Another article</a>' * 20 + "</div>"
    assert read(f'<h1>Refunds</h1><div class="with-sidebar">They take 14 days.</div>{menu}').endswith("14 days.")


def test_a_note_that_follows_the_article_stays():
    assert read(f"<main><article>{ARTICLE}</article><div>They are never paid in cash.</div></main>").endswith("cash.")
