import pytest

from grounded.knowledge.addresses import title_of, url_of
from grounded.knowledge.formats.markdown import DRAFT, read_markdown, read_text
from grounded.knowledge.types import Extract


def test_front_matter_gives_title_url_and_prose():
    extract = read_markdown(
        "---\ntitle: Proof of identity\nurl: https://help.example.com/id\norder: 3\nredirect_from:\n  - /old/id/\n"
        "description: What to bring with you.\nbring:\n  - A passport or a licence\n  - A bill\n"
        "avoid:\n  - Do not bring copies\ndays: 14\n---\n"
        "Bring:\n{% include list.html items=page.bring %}\nIt takes {{ page.days }} days.\n"
    )
    assert (extract.title, extract.url) == ("Proof of identity", "https://help.example.com/id")
    assert extract.text == (
        "# Proof of identity\n\nWhat to bring with you.\n\nBring:\n\n- A passport or a licence\n- A bill\n\n"
        "It takes 14 days.\n\n- Do not bring copies"
    )


@pytest.mark.parametrize(
    ("matter", "title"),
    [
        ("---\ntitle: Billing: refunds\n---", "Billing: refunds"),
        ("---\ntitle: No\n---", "No"),
        ('+++\ntitle = "A"\n+++', "A"),
    ],
)
def test_a_title_is_read_as_it_was_typed(matter, title):
    assert read_markdown(f"{matter}\nText.").title == title


def test_text_between_two_rules_is_not_front_matter():
    assert "Refund window: 30" in read_markdown("---\nRefund window: 30\n\n---\nText.").text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "import Box from '@site/Box';\nimport {\n  A,\n} from './a'\n\nimport your data first.",
            "import your data first.",
        ),
        ('<Box\n  title="Buy now"\n  style={{a: "b > c"}}\n/>\n\nText.', "Text."),
        (
            '<Tabs>\n  <Tab label="On iOS">\n\n    Open the settings and choose one.\n\n  </Tab>\n</Tabs>',
            "**On iOS**\n\nOpen the settings and choose one.",
        ),
        ('{% include wrong.html text="Use a flash" %}{% include tip.html content="Hold still." %}', "Hold still."),
        ("Help.\n\n- [How do I pay?](/pay)\n- [Plans](/plans)", "Help."),
        ("**limit** <Optional />", "**limit** (Optional)"),
        ('<div class="a">\n<img src={url("a.png")} />\n</div>\n\n![A chart](a.png) Text.', "Text."),
        (":::tip Good to know\nIt is free.\n:::", "**Good to know**\n\nIt is free."),
        ('!!! note "Mind"\n    Keys expire.\n\nNext.', "**Mind**\n\nKeys expire.\n\nNext."),
        ("{: .steps}\n\n## Start {#start}\n<!-- draft -->\n{% capture a %}Kept.{% endcapture %}", "## Start\n\nKept."),
        ('Press <kbd>Esc</kbd> &amp; see <a href="/a">this</a>.', "Press `Esc` & see [this](/a)."),
        ("<ul>\n  <li>One</li>\n  <li>Two</li>\n</ul>", "- One\n- Two"),
        ("Plan | Limit\n-----|-----\nA<br>B    | 6", "| Plan | Limit\n| ---|---\n| A B | 6"),
        (
            "Plans\n=====\n\nSee [the list][1].\n\n[1]: https://example.com/l",
            "# Plans\n\nSee [the list](https://example.com/l).",
        ),
        ("Run:\n\n    # first\n    make all", "Run:\n\n```\n# first\nmake all\n```"),
        ("\x1b[32mThe of\ufb01ce\u00a0is\u200b open.\x1b[0m\r\n", "The office is open."),
    ],
)
def test_only_what_a_visitor_sees_is_kept(source, text):
    assert read_markdown(source).text == text


@pytest.mark.parametrize(
    "source",
    [
        "```jsx\nimport A from 'a';\n<A b={{c: 1}} /> <!-- d -->\n```",
        "Put `<script>` and `{{ name }}` in the page.",
        "Sign in at <your-domain> or <FQDN> when a < b and b > c.",
        "# Signing in\n\n## Supported methods\n\n- [Security key](/key)\n- [Backup codes](/codes)",
        "You can pay with:\n\n- [Card](/card)\n- [Transfer](/transfer)",
    ],
)
def test_code_placeholders_and_answers_made_of_links_are_untouched(source):
    assert read_markdown(source).text == source


@pytest.mark.parametrize(
    ("matter", "is_draft"),
    [
        ("---\ndraft: true\n---", True),
        ("+++\ndraft = true\n+++", True),
        ("---\npublished: false\n---", True),
        ("---\ndraft: false\n---", False),
    ],
)
def test_an_unpublished_article_is_read_with_a_warning(matter, is_draft):
    extract = read_markdown(f"{matter}\nIt will cost $5.")
    assert (extract.text, extract.warnings) == ("It will cost $5.", (DRAFT,) if is_draft else ())


def test_a_section_of_links_to_other_articles_is_left_out():
    source = "# Refunds\n\nTwo weeks.\n\n## Related\n\n* [Invoices](/invoices)\n* [Plans](plans.md)\n\n## More\n\nAsk."
    assert read_markdown(source).text == "# Refunds\n\nTwo weeks.\n\n## More\n\nAsk."


def test_plain_text_keeps_its_tags_and_braces():
    extract = read_text("Greetings\n=========\n\nWrite <b> and {{name}}.")
    assert (extract.title, extract.text) == ("Greetings", "# Greetings\n\nWrite <b> and {{name}}.")


@pytest.mark.parametrize(
    ("filename", "stated", "url"),
    [
        ("billing/refund policy.md", None, "https://example.com/help/billing/refund%20policy"),
        ("billing/index.md", None, "https://example.com/help/billing/"),
        ("terms.pdf", None, "https://example.com/help/terms.pdf"),
        ("a.md", "/help/refunds/", "https://example.com/help/refunds/"),
        ("billing/a.md", "refunds", "https://example.com/help/billing/refunds"),
        ("a.md", "https://other.example/a", "https://other.example/a"),
        ("a.md", "javascript:alert(1)", "https://example.com/help/a"),
    ],
)
def test_an_article_links_to_where_it_is_published(filename, stated, url):
    assert url_of(Extract(text="", url=stated), filename, "https://example.com/help") == url


@pytest.mark.parametrize("filename", ["a/refund_policy.txt", "refund-policy (1).txt", "Copy of refund policy.txt"])
def test_a_file_without_a_title_takes_its_name(filename):
    assert title_of(Extract(text=""), filename) == "refund policy"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("In ~~60~~ 14 days, for <del>$9</del> $12.\n\n~~Free.~~", "In 14 days, for $12."),
        ("- Kept\n- **~~Gone~~**\n- Kept too", "- Kept\n- Kept too"),
        ("| A | B |\n| --- | --- |\n| ~~a~~ | ~~1~~ |\n| b | ~~2~~ 3 |", "| A | B |\n| --- | --- |\n| b | 3 |"),
        ("## ~~Old plan~~ {#old}\n\nIt had 5 seats.", "## Old plan (crossed out)\n\nIt had 5 seats."),
        ("It costs $40<sup>1</sup> on the 1<sup>st</sup>.", "It costs $40^1 on the 1st."),
        ("Shown.\n\n<div style={{display: 'none'}}>\n<div>No.</div>\nNo.\n</div>\n\n[//]: # (No.)", "Shown."),
        ("Free.[^a]\n\nFast.\n\n[^a]: Except for\n    sofas.", "Free (Except for sofas).\n\nFast."),
        ("Free.[^a]\n\nFast.\n\n[^a]: Not sofas. Ask us.", "Free.\n\nNot sofas. Ask us.\n\nFast."),
        ("- Free[^1]\n- Fast\n\n[^1]: Not sofas", "- Free (Not sofas)\n- Fast"),
        (
            "Put {{first_name}} in it, and {% if vip %} for rules.",
            "Put {{first_name}} in it, and {% if vip %} for rules.",
        ),
        ("See [it]({{ base }}/a){% if a %} now{% endif %}.", "See [it](/a) now."),
        ("In {~~60~>14~~} days{--, free--}.{>>Sure?<<} %% Ask Ann %%", "In 14 days."),
        ("| A | B |\n| --- | --- |\n| Water | [ ] |", "| A | B |\n| --- | --- |\n| Water | No |"),
        ('{% tab title="iOS" %}\nTap it.\n{% endtab %}', "**iOS**\n\nTap it."),
        ("Type `~~a~~` for ~5 or ~6 days.", "Type `~~a~~` for ~5 or ~6 days."),
    ],
)
def test_marks_keep_their_meaning(source, text):
    assert read_markdown(source).text == text


@pytest.mark.parametrize(("escapes", "title"), [("\\ud83c", "Party"), ("\\ud83c\\udf89", "Party 🎉"), ("\\0", "Party")])
def test_a_title_never_holds_what_cannot_be_stored(escapes, title):
    assert read_markdown(f'---\ntitle: "Party {escapes}"\n---\nText.').title == title
