"""The int8 copies against Sentence Transformers itself."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from grounded.platform.models.embedder import LocalEmbedder
from grounded.platform.models.pytorch import load_original
from grounded.platform.models.tagger import LocalTagger
from grounded.verdict.readers import SHIPPED_READER

POLICY = (
    "Refunds are given within 14 days of a charge. Open Billing, choose the invoice and select Request a refund. "
    "The money reaches your card in 5 to 10 business days. After the window, a refund needs a manager's approval."
)
PAIRS = [
    ("How long does a refund take?", POLICY),
    ("Can I export my data as CSV?", POLICY),
    ("Who approves a late refund?", "After the window, a refund needs a manager's approval."),
    ("Single sign-on is not part of the Starter plan.", "Starter includes single sign-on."),
    (POLICY, "You can ask for a refund for 14 days."),
    ("¿Dónde está mi factura? 請求書はどこですか", "Invoices are under Billing."),
]
TEXTS = ["Refund?", POLICY, POLICY * 12, "¿Dónde está mi factura? 請求書はどこですか 🙂"]


def test_vectors_are_of_unit_length_and_close_to_the_originals(models):
    expected = load_original("embedder", models.embedder.name).encode(TEXTS, normalize_embeddings=True)

    vectors = models.embedder.embed(TEXTS)

    assert "ONNX" in models.embedder.health().detail
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert (vectors * expected).sum(axis=1).min() > 0.99


@pytest.mark.parametrize(("role", "tolerance"), [("reranker", 0.15), ("entailment", 0.25)])
def test_logits_are_close_to_the_originals(models, role, tolerance):
    model = getattr(models, role)
    original = load_original("classifier", model.name, dtype="float32")
    expected = original.predict(PAIRS, activation_fn=lambda logits: logits, batch_size=1)

    logits = model.classify(PAIRS)

    assert model.health().detail.endswith("ONNX Runtime (int8)")
    assert np.abs(logits - expected.reshape(logits.shape)).mean() < tolerance


def test_the_readers_scores_are_close_to_the_originals(models, settings):
    def scores(reader):
        tagged = [tags for request, text in PAIRS for tags in reader.tag([text.split(". ")], request)]
        return np.concatenate([[tags.whole, *tags.pieces] for tags in tagged])

    converted, expected = scores(models.reader), scores(LocalTagger(SHIPPED_READER, settings.cache_dir, onnx=False))

    assert models.reader.health().detail.endswith("ONNX Runtime (int8)")
    assert np.abs(converted - expected).mean() < 0.7


def test_labels_name_the_columns(models):
    logits = models.entailment.classify([("The plan costs 5 euros.", "The plan is free."), (POLICY, "Refunds exist.")])

    assert [models.entailment.labels[column] for column in logits.argmax(axis=1)] == ["contradiction", "entailment"]


def test_a_result_depends_on_neither_its_neighbours_nor_its_thread(models):
    alone = np.concatenate([models.reranker.classify([pair]) for pair in PAIRS])

    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(models.reranker.classify, [PAIRS] * 4))

    assert all(np.array_equal(logits, alone) for logits in together)


def test_a_vector_is_the_same_alone_in_a_batch_and_remembered(models, settings):
    alone = LocalEmbedder(models.embedder.name, settings.cache_dir).embed([POLICY])[0]

    first = models.embedder.embed(TEXTS)
    assert np.array_equal(first[TEXTS.index(POLICY)], alone)
    first[:] = 0
    assert np.array_equal(models.embedder.embed([POLICY])[0], alone)


def test_nothing_in_gives_nothing_out_in_the_right_shape(models):
    assert models.embedder.embed([]).shape == (0, 384)
    assert models.entailment.classify([]).shape == (0, 3)
    assert np.linalg.norm(models.embedder.embed([""])) == pytest.approx(1, abs=1e-5)


def test_exactly_max_tokens_are_read(models):
    embedder = models.embedder
    filler = "word " * (embedder.max_tokens - 1)

    last_read, other_last_read, one_too_many = embedder.embed([f"{filler}cat", f"{filler}tax", f"{filler}cat tax"])

    assert embedder.count_tokens(f"{filler}cat tax") == embedder.max_tokens + 1 == 255
    assert not np.array_equal(last_read, other_last_read)
    assert np.array_equal(last_read, one_too_many)


@pytest.mark.parametrize("flipped", [False, True])
def test_the_longer_of_a_pair_gives_way(models, flipped):
    short = "Refund?"
    fitting = "word " * (models.reranker.max_tokens - models.reranker.count_tokens(short))
    pairs = [(short, fitting), (short, fitting + POLICY * 20)]

    whole, cut = models.reranker.classify([pair[::-1] if flipped else pair for pair in pairs])

    assert whole == cut


def test_half_of_a_character_is_read_as_unknown(models):
    assert np.array_equal(models.embedder.embed(["refund \ud83d"]), models.embedder.embed(["refund ?"]))


def test_a_tagger_scores_every_piece_of_a_text_that_needs_several_windows(models):
    words = ["Do", "you", "ship?"] * 200
    short, long = models.messages.tag([words[:3], words])

    assert (len(short.pieces), len(long.pieces)) == (3, 600)
    assert np.abs(long.pieces).sum(axis=1).all()
    assert np.array_equal(short.pieces, models.messages.tag([words[:3]])[0].pieces)
