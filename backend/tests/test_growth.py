"""Reading text takes time in step with its length, however it is written."""

import re

import pytest

from grounded.core.redaction.masks import mask_private
from grounded.messages import Messages
from tests.support.growth import grows_too_fast, patterns, repeats


def tripped_by(pattern, method="findall"):
    return next((pair for pair in repeats(pattern) if grows_too_fast(getattr(pattern, method), *pair)), None)


def test_no_pattern_is_slowed_by_a_long_repeat():
    """To mend one, bound its loop, or let it start only where a run starts: `(?<![.!?])[.!?]+x`."""
    found = list(patterns())
    assert {"grounded.core.redaction.masks._EMAIL", "grounded.core.redaction.credentials.BY_FORM"} <= {
        place for place, _, _ in found
    }
    slow = [(place, pair) for place, pattern, method in found if (pair := tripped_by(pattern, method))]
    assert slow == []


@pytest.mark.parametrize("slow", [r"[?!]+x", r"<!--.*?-->"])
def test_a_slow_pattern_is_caught(slow):
    assert tripped_by(re.compile(slow))


@pytest.mark.parametrize("piece", ["?", "A1042\n", "a", "> ", "4111 ", "password is ", "Why? ", "From: a@b.c\n", "%41"])
@pytest.mark.parametrize("read", [mask_private, Messages(None).read], ids=["masking", "finding the requests"])
def test_a_whole_message_is_read_in_step_with_its_length(read, piece):
    assert not grows_too_fast(read, "", piece, short=3_000, long=24_000, endings=["x"])
