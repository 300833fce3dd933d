import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.core.markdown.markup import plain_text

PAGE = "https://help.example.com/billing/refunds"


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Open **Billing** and run `acme pay`.", "Open Billing and run acme pay."),
        ("A line that\nwraps.", "A line that wraps."),
        ("## Steps\n\n3. Open it.\n4. Close it.\n   - Gently.", "Steps\n\n3. Open it.\n4. Close it.\n   - Gently."),
        ("```sh\nls *.md\nrm a_b_c\n```", "ls *.md\nrm a_b_c"),
        ("| Plan | Seats |\n|---|---|\n| Team | 10 |", "Plan: Team; Seats: 10"),
        ("Use <project-id> in __init__.py &amp; save.", "Use <project-id> in __init__.py & save."),
        ("It costs ~~$10~~$12.![logo](logo.png)", "It costs $12."),
        ("    Indented *prose*.", "Indented prose."),
        ("> Note: it is final.", "Note: it is final."),
        ("See [plans](../plans).", "See plans (https://help.example.com/plans)."),
        ("See <https://example.com> or <a@example.com>.", "See https://example.com or a@example.com."),
    ],
)
def test_markdown_reads_as_clean_text(markdown, text):
    assert plain_text(markdown, PAGE) == text


def test_a_link_that_leads_nowhere_outside_its_document_is_only_text():
    assert plain_text("See [plans](plans.md) and [this](#top).") == "See plans and this."


def test_links_can_be_left_out_for_speech():
    assert plain_text("See [plans](https://example.com).", keep_links=False) == "See plans."


@given(st.text("ab1 .\n|-*_`[]()<>#!:~"))
def test_any_text_can_be_read(markdown):
    assert "a" not in plain_text(markdown.replace("a", ""))
