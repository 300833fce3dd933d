import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.desk.trial.figures import figures_of
from grounded.desk.trial.types import GateSetting, TrialDraft, TrialTicket

GATE = GateSetting(weights_id="", threshold=0.7, thresholds={"strict": 0.9, "balanced": 0.7, "lenient": 0.5})


def figures(*rated):
    tickets = []
    for position, (confidence, rating) in enumerate(rated, start=1):
        drafted = confidence >= GATE.threshold
        draft = TrialDraft(
            handling="drafted" if drafted else "handed_off",
            text="",
            because="",
            sources=(),
            confidence=confidence if confidence >= 0.5 else None,
            surest_part=confidence if drafted else 0,
            gate=GATE,
        )
        tickets.append(
            TrialTicket(
                position=position, subject="", message="", sent_reply="", draft=draft, earlier=None, rating=rating
            )
        )
    return figures_of(tickets, {}, {}, 0)


def test_fifty_ratings_give_each_share_its_interval():
    rated = figures(*[(0.95, "send")] * 20, *[(0.8, "light_edit")] * 10, *[(0.1, "rightly_handed_off")] * 20).rated

    assert (rated.sendable.value, round(rated.sendable.low, 3), round(rated.sendable.high, 3)) == (0.6, 0.462, 0.724)
    assert (rated.wrong.count, round(rated.wrong.high, 3)) == (0, 0.071)


def test_ratings_after_a_skipped_ticket_do_not_count():
    assert figures((0.9, "wrong"), (0.9, None), (0.9, "send")).rated.wrong.total == 1
    assert figures((0.9, None), (0.9, "send")).rated is None


@pytest.mark.parametrize(
    ("doubtful", "threshold"),
    [
        ([(0.72, "wrong"), (0.78, "wrong")], 0.8),
        ([(0.62, "should_have_answered")] * 3, 0.6),
        ([(0.62, "should_have_answered")] * 3 + [(0.66, "rightly_handed_off")], 0.7),
        ([(0.62, "should_have_answered")], 0.7),
        ([(0.3, "should_have_answered")] * 9, 0.7),
    ],
)
def test_the_threshold_moves_only_as_far_as_the_ratings_support(doubtful, threshold):
    assert figures(*[(0.95, "send")] * 20, *doubtful).supported.threshold == threshold


@given(st.lists(st.tuples(st.floats(0, 1), st.booleans()), min_size=1, max_size=30))
def test_the_shares_add_up_and_a_stricter_level_never_drafts_more(tickets):
    ratings = {True: ("wrong", "send"), False: ("rightly_handed_off", "should_have_answered")}
    found = figures(*((score, ratings[score >= GATE.threshold][good]) for score, good in tickets))

    strict, balanced, lenient = found.strictnesses.values()
    assert strict.drafted.count <= balanced.drafted.count == found.drafted.count <= lenient.drafted.count
    assert balanced.rated == found.rated
    assert all(sum(share.count for _, share in each.rated) == len(tickets) for each in (strict, lenient))
