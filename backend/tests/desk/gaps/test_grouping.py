import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.core.batches import batched
from grounded.desk.gaps.likeness import Likeness
from grounded.verdict import Meaning

BY_WORDS = Likeness(None, Meaning())


def gaps_of(texts, batch, likeness=BY_WORDS):
    grouping = likeness.grouping([])
    placed = {}
    for some in batched(enumerate(texts), batch):
        placed |= grouping.place(likeness.embedded({str(number): text for number, text in some}))
    return [int(founder.id) for founder in placed.values()]


@pytest.mark.parametrize(
    ("one", "other", "group"),
    [
        ("Is there a student discount?", "Do you offer cheaper prices for students?", 0),
        ("Can I bring my dog?", "Are dogs allowed?", 0),
        ("Where is order #48213?", "Where is order #77120?", 0),
        ("cancel my subscription", "cancel my order", 1),
        ("Do you ship to Norway?", "Do you ship to Denmark?", 1),
        ("How do I enable two-factor authentication?", "How do I disable two-factor authentication?", 1),
        ("When is breakfast served?", "Where is breakfast served?", 1),
        ("What does ERR-4012 mean?", "What does ERR-4013 mean?", 1),
    ],
)
def test_a_rewording_joins_a_group_and_a_near_miss_does_not(models, one, other, group):
    likeness = Likeness(models.embedder, Meaning(models.embedder, models.entailment))

    assert gaps_of([one, other], 2, likeness) == [0, group]


def test_texts_join_the_first_that_has_their_keywords():
    texts = ["Do you accept bitcoin?", "Is there a fax number?", "bitcoin accepted?", "???", "Your fax numbers, please"]

    assert gaps_of(texts, 10) == [0, 1, 0, 3, 1]


@given(st.lists(st.lists(st.sampled_from(["fax", "bitcoin", "seat", "log"])).map(" ".join), max_size=12))
def test_batches_do_not_change_the_groups(texts):
    assert gaps_of(texts, 1) == gaps_of(texts, 5)
