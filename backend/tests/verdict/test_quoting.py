import pytest

from grounded.verdict.quoting import readable
from tests.support.wording import citation


@pytest.mark.parametrize(
    ("quote", "fields", "text"),
    [
        ("| Team | 300 |", {"columns": "| Plan | Limit |"}, "Plan: Team; Limit: 300"),
        ("| E1 | Too big. | Trim it. |", {"columns": "| Code | Why | Fix |"}, "Code: E1; Why: Too big. Fix: Trim it."),
        ("| a \\| b | |", {"columns": "| Plan | Limit |"}, "Plan: a | b"),
        ("| Plan | Limit |\n|---|---|\n| A | 1 |\n| B | 2 |", {}, "- Plan: A; Limit: 1\n- Plan: B; Limit: 2"),
        ("Run `ls | wc` now.", {"columns": "| Plan | Limit |"}, "Run `ls | wc` now."),
        ("```\n| a | b |\n```", {}, "```\n| a | b |\n```"),
        ("See [plans](plans).", {"url": "https://example.com/help/"}, "See [plans](https://example.com/help/plans)."),
        ("See [plans](plans.md).![](x.png)", {}, "See plans."),
        ("Click [here](javascript:alert(1)).", {}, "Click here."),
        ("It opened in 1998.[12] Read argv[1].", {}, "It opened in 1998. Read argv[1]."),
        ("The rate lies in [0, 1]. Press [3].", {}, "The rate lies in `[0, 1]`. Press `[3]`."),
    ],
)
def test_a_quote_stands_alone(quote, fields, text):
    assert readable(citation(quote, **fields)) == text
