import pytest

from grounded.core.excerpts import excerpt


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two\n  lines", "two lines"),
        ("one whole word more", "one whole…"),
        ("没有空格的句子也会被截短而不是消失", "没有空格的句子也会被截…"),
    ],
)
def test_an_excerpt_is_one_line_that_fits(text, expected):
    assert excerpt(text, 12) == expected
