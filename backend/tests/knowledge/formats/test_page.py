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


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>It costs <del>$9</del> $12<sup>1</sup>.", "It costs $12^1."),
        ('<p>Shown.<p hidden>No.<p style="DISPLAY: none">No.<p class="d-none">No.', "Shown."),
        ("<style>.a,.b{display:none}.b.on{display:block}</style><p class=a>No.<p class='b on'>Shown.", "Shown."),
        ("<style>.c{text-decoration:line-through}</style><p>In <span class=c>60</span> 14 days.", "In 14 days."),
        ("<style>@media print{p{display:none}}</style><p class='hidden md:block'>Shown.", "Shown."),
        ('<p><a href="#more">More</a><div id="more" style="display:none">Shown.</div>', "More\n\nShown."),
        ('<p>Shown.<p style="color:#fff">No.<p style="font-size:1px">No.<p style="left:-9999px">No.', "Shown."),
        ('<p>Shown.<p><font color="#FFFFFF">No.</font>', "Shown."),
        ('<div style="background:navy"><p style="color:white">Shown.</div>', "Shown."),
        ('<p>It holds 10<span style="position:relative; top:-.5em">3</span> rows.', "It holds 10^3 rows."),
        ("<p>Region: <select><option>EU<option selected>Nordics</select>", "Region: Nordics"),
        ('<p>Shown.<div class="user-comment">Mine took 90 days.</div>', "Shown."),
        ("<h2><s>Old plan</s></h2><p>It had 5 seats.", "## Old plan (crossed out)\n\nIt had 5 seats."),
        ('<p>Shown.</p><div id="comments" class="comments-area"><p>Mine took 90 days.</div>', "Shown."),
        ('<p>Shown.<sup><a href="#cmnt1">[a]</a></sup></p><div><p><a id="cmnt1">[a]</a>Why?</div>', "Shown."),
        ('<section id="comments"><h2>Comments</h2>Add one.</section>', "## Comments\n\nAdd one."),
        ('<ol type="a" start="2"><li>Open.<li>Close.</ol>', "- b. Open.\n- c. Close."),
        ('<ol style="list-style-type: upper-roman"><li><p>Open.</ol>', "- I. Open."),
        ('<ul><li><i class="fa fa-check"></i> Motor<li><i class="bi bi-x"></i> Water</ul>', "- ✓ Motor\n- ✗ Water"),
        ('<p>Click <img alt="the gear icon" src="g.png"> to begin.', "Click the gear icon to begin."),
        ("<p>Pay <math><mfrac><mi>days</mi><mn>365</mn></mfrac></math>.", "Pay days/365."),
        ('<p>Free.<sup><a href="#fn1">1</a></sup><p>Fast.<ol><li id="fn1">Not sofas.', "Free (Not sofas).\n\nFast."),
        ('<p>A<a href="#fn1">1</a> or B<a href="#fn1">1</a>.<p id="fn1">Not C.', "A (Not C) or B (Not C)."),
    ],
)
def test_a_page_reads_as_a_visitor_sees_it(html, text):
    assert read(html) == text


@pytest.mark.parametrize(
    ("icon", "text"),
    [
        ('<i class="fa fa-times" title="No"></i>', "No"),
        ('<i class="fas fa-check-circle"></i>', "✓"),
        ('<span class="material-icons">close</span>', "✗"),
        ('<svg aria-hidden="true"></svg><span class="sr-only">Included</span>', "Included"),
        ('<input type="checkbox" disabled>', "No"),
        ('<svg><use href="#icon-check"/></svg>', "✓"),
        ('<span aria-label="Included">●</span>', "Included"),
        ("<s>$9</s>", ""),
    ],
)
def test_a_cell_says_what_its_icon_shows(icon, text):
    assert read(f"<table><tr><th>Feature<th>Basic<th>Team<tr><td>Phone<td>{icon}<td>Yes").endswith(f"| {text} | Yes |")


@pytest.mark.parametrize("link", ['aria-controls="{}"', 'href="#{}"', ""])
def test_each_tab_keeps_its_label(link):
    tabs = "".join(f'<a role="tab" {link.format(name)}>{name}</a>' for name in ("Windows", "macOS"))
    panels = '<div role="tabpanel" id="Windows">Run it.</div><div role="tabpanel" id="macOS" hidden>Drag it.</div>'
    assert read(f'<div role="tablist">{tabs}</div>{panels}') == "**Windows**\n\nRun it.\n\n**macOS**\n\nDrag it."


@pytest.mark.parametrize("control", ['<a href="#{0}">{0}</a>', "<button onclick=\"show('{0}')\">{0}</button>"])
def test_tabs_without_roles_keep_their_labels(control):
    tabs = "".join(control.format(name) for name in ("EU", "US"))
    panels = '<div id="EU">14 days.</div><div id="US" style="display:none">30 days.</div>'
    assert read(f'<div class="tabs">{tabs}</div>{panels}') == "**EU**\n\n14 days.\n\n**US**\n\n30 days."


def test_a_cell_whose_picture_says_nothing_is_reported():
    found = extract(b'<table><tr><th>Feature<th>Basic<tr><td>Phone<td><img src="7.png">', ".html")
    assert found.warnings == ("Left out: 1 part that could not be understood.",)
