"""Masking, measured on sentences that are kept apart from the examples that it is developed on."""

import re
from pathlib import Path

from grounded.core.redaction.masks import mask_private

PRIVATE, HARMLESS = re.compile("⟦([^⟧]+)⟧"), re.compile("⟪([^⟫]+)⟫")
LINES = Path(__file__).with_name("held_out.txt").read_text("utf-8").splitlines()
SENTENCES = [
    line.replace(r"\n", "\n").replace(r"\r", "\r").replace(r"\t", "\t") for line in LINES if not line.startswith("# ")
]


def unmarked(sentence):
    return re.sub("[⟦⟧⟪⟫]", "", sentence)


def outcomes(marked):
    return [(value, sentence) for sentence in SENTENCES for value in marked.findall(sentence)]


def leaks(value, sentence):
    """A value is masked only if no three of its letters and digits in a row are left."""
    masked = re.sub(r"\[[a-z]+\]", " ", mask_private(unmarked(sentence)))
    around = unmarked(PRIVATE.sub(" ", sentence))
    return any(masked.count(piece) > around.count(piece) for piece in re.findall(r"(?=([^\W_]{3}))", value) or [value])


def test_at_least_95_in_100_secrets_and_contact_details_are_masked():
    values = outcomes(PRIVATE)
    missed = [sentence for value, sentence in values if leaks(value, sentence)]
    print(f"Masked {len(values) - len(missed)} of {len(values)} private values in {len(SENTENCES)} sentences.")
    assert len(missed) <= 0.05 * len(values), missed


def test_at_most_2_in_100_codes_versions_and_order_numbers_are_masked():
    values = outcomes(HARMLESS)
    lost = [sentence for value, sentence in values if value not in mask_private(unmarked(sentence))]
    print(f"Masked {len(lost)} of {len(values)} harmless values.")
    assert len(lost) <= 0.02 * len(values), lost
