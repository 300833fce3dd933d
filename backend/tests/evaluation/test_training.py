import random
import shutil

import pytest
import torch

from grounded.core.errors import InvalidInputError
from grounded.core.resources import EVAL_CASES
from grounded.evaluation.case_files import read_cases
from grounded.evaluation.training import loop
from grounded.evaluation.training.articles import read_articles
from grounded.evaluation.training.folders import Folders
from grounded.evaluation.training.marked import marked, read_marked, text_of
from grounded.evaluation.training.pairs import from_articles, from_tickets
from grounded.messages import Label, Request
from grounded.platform.models.tagger import LocalTagger
from tests.support.server import grounded

EXAMPLES = Folders([EVAL_CASES / "training"])
ARTICLES = """== a shop
# Delivery
We post on Mondays.
A parcel takes two days.
? 2 | When will it come? << I ordered a lamp.
! Who is the carrier?
# Returns
Send it back within a month.
? 1 | Can I return it?
"""


def test_marks_give_each_clause_its_role_and_leave_the_text():
    message = marked("[o] Hi, [1^] what is {{E-41}}?\n[2!] Close my account.")
    assert text_of(message) == "Hi, what is E-41?\nClose my account."
    assert [(each.label, each.need, each.leans, each.codes) for each in message] == [
        (Label.COURTESY, 0, False, ()),
        (Label.QUESTION, 1, True, ("E-41",)),
        (Label.ORDER, 2, False, ()),
    ]


def test_a_message_without_a_mark_is_named(tmp_path):
    (tmp_path / "messages.txt").write_text("[1] Do you ship?\n====\nDo you deliver?")
    with pytest.raises(InvalidInputError, match=r"messages\.txt: message 2 does not start with a mark"):
        read_marked(tmp_path / "messages.txt")


def test_an_answered_request_is_also_shown_beside_a_sibling(tmp_path, models):
    (tmp_path / "articles.txt").write_text(ARTICLES)
    (articles,) = read_articles(tmp_path / "articles.txt")
    pairs = list(from_articles(articles, {}, models.embedder, random.Random(0)))
    assert pairs[0].request == Request(text="When will it come?", context="I ordered a lamp.")
    assert [(pair.request.text, pair.passage.heading, pair.answers, pair.quoted) for pair in pairs] == [
        ("When will it come?", "Delivery", True, {1}),
        ("When will it come?", "Returns", False, None),
        ("Who is the carrier?", "Delivery", False, None),
        ("Can I return it?", "Returns", True, {0}),
        ("Can I return it?", "Delivery", False, None),
    ]


def test_a_long_article_is_cut_as_the_product_cuts_it(tmp_path, models):
    filler = [f"Carrier number {number} collects the parcels from the depot in the morning." for number in range(30)]
    lines = ["== a shop", "# Delivery", *filler, "A parcel takes two days.", "? 31 | When will it come?"]
    (tmp_path / "articles.txt").write_text("\n".join([*lines, "# Returns", "Send it back within a month."]))
    (articles,) = read_articles(tmp_path / "articles.txt")
    right, _ = from_articles(articles, {}, models.embedder, random.Random(0))
    assert [right.passage.quotables[place].text for place in right.quoted] == ["A parcel takes two days."]
    assert filler[0] not in right.passage.whole


def test_the_judged_passages_are_still_found_in_their_manual(models, caplog):
    tickets, manual = EXAMPLES.tickets()["quillmark"], EXAMPLES.manual("quillmark")
    pairs = list(from_tickets(tickets, manual, models.embedder, random.Random(0)))
    assert {pair.answers for pair in pairs} == {True, False}
    assert "left out" not in caplog.text


def test_no_case_of_the_evaluation_is_among_the_examples():
    articles = [article for _, some in EXAMPLES.collections() for article in some]
    requests = [request for each in articles for request in (*dict(each.answers), *each.near_misses)]
    taught = {text.casefold() for text in (*map(text_of, EXAMPLES.messages()), *(each.text for each in requests))}
    assert taught & {case.question.casefold() for case in read_cases(EVAL_CASES / "cases.jsonl")} == set()


class Tiny(torch.nn.Module):
    def __init__(self, stops_after=None):
        super().__init__()
        torch.manual_seed(0)
        self.scores = torch.nn.Embedding(4, 1)
        self.calls, self.stops_after = 0, stops_after

    def forward(self, inputs, _present):
        self.calls += 1
        if self.calls == self.stops_after:
            raise KeyboardInterrupt
        return self.scores(inputs)


def test_interrupted_training_goes_on_to_the_same_weights(tmp_path):
    steps = loop.STEPS_BETWEEN_SAVES + 10
    examples = [
        loop.Example(torch.tensor([number % 4]), lambda scores, truth=number % 4: (scores[0, 0] - truth) ** 2)
        for number in range(steps * loop.BATCH)
    ]
    unbroken, resumed = Tiny(), Tiny()
    loop.train(unbroken, examples, 0.3, tmp_path / "unbroken")
    with pytest.raises(KeyboardInterrupt):
        loop.train(Tiny(stops_after=steps - 5), examples, 0.3, tmp_path / "broken")
    loop.train(resumed, examples, 0.3, tmp_path / "broken")
    assert resumed.calls == 10
    assert torch.equal(resumed.scores.weight, unbroken.scores.weight)
    assert unbroken.scores.weight.flatten().tolist() == pytest.approx([0, 1, 2, 3], abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("what", ["reader", "roles"])
def test_the_command_writes_weights_that_load(settings, tmp_path, what):
    folder, out = tmp_path / "examples", tmp_path / f"{what}.safetensors"
    for kind in ("articles", "messages"):
        (folder / kind).mkdir(parents=True)
    (folder / "articles" / "shop.txt").write_text(ARTICLES * 8)
    shutil.copy(EVAL_CASES / "training" / "set-aside" / "messages" / "close-calls.txt", folder / "messages")
    ran = grounded(settings, "train", what, folder, "--out", out)
    assert ran.returncode == 0, ran.stderr
    (tags,) = LocalTagger(out, tmp_path, onnx=False).tag([["One.", "Two."]])
    assert len(tags.pieces) == 2
