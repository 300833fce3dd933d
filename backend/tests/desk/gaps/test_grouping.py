from hypothesis import given
from hypothesis import strategies as st

from grounded.core.batches import batched
from grounded.desk.gaps.grouping import Grouping, keyword_vectors


def gaps_of(texts, batch):
    grouping = Grouping({}, 0.7)
    placed = {}
    for numbers in batched(range(len(texts)), batch):
        placed |= grouping.place([str(n) for n in numbers], keyword_vectors([texts[n] for n in numbers]))
    return [int(placement.gap_id) for placement in placed.values()]


def test_texts_join_the_first_that_has_their_keywords():
    texts = ["Do you accept bitcoin?", "Is there a fax number?", "bitcoin accepted?", "???", "Your fax numbers, please"]

    assert gaps_of(texts, 10) == [0, 1, 0, 3, 1]


@given(st.lists(st.lists(st.sampled_from(["fax", "bitcoin", "seat", "log"])).map(" ".join), max_size=12))
def test_batches_do_not_change_the_groups(texts):
    assert gaps_of(texts, 1) == gaps_of(texts, 5)
