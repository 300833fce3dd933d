import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

from grounded.core.errors import UnavailableError
from grounded.platform.models import converted, model
from grounded.platform.models.classifier import LocalPairClassifier
from grounded.platform.models.embedder import LocalEmbedder
from grounded.platform.models.network import ConversionError
from grounded.platform.models.pytorch import load_original
from tests.support.services import wait_until

TEXTS = ["How do I reset my password?", "Invoices are under Billing."]


@pytest.fixture(scope="module")
def saved_embedder(models, tmp_path_factory):
    """A folder with the default embedder's weights, and a prompt and a pooling of its own."""
    weights, folder = tmp_path_factory.mktemp("weights"), tmp_path_factory.mktemp("own model")
    load_original("embedder", models.embedder.name).save(str(weights), create_model_card=False)
    modules = [Transformer(str(weights)), Pooling(384, "max", include_prompt=False)]
    own = SentenceTransformer(modules=modules, prompts={"query": "support query: "}, default_prompt_name="query")
    own.save(str(folder), create_model_card=False)
    return folder


def likeness_to_the_original(embedder):
    expected = load_original("embedder", embedder.name).encode(TEXTS, normalize_embeddings=True)
    return (embedder.embed(TEXTS) * expected).sum(axis=1).min()


def test_a_warm_start_imports_neither_pytorch_nor_the_hub(models, settings):
    models.embedder.load()
    program = """if True:
        import pathlib, sys
        from grounded.platform.models.embedder import LocalEmbedder
        LocalEmbedder(sys.argv[1], pathlib.Path(sys.argv[2])).embed(["Hello"])
        import sqlite3  # Fails in conda if onnxruntime has loaded the system's libstdc++.
        print([name for name in ("onnxruntime", "torch", "transformers", "huggingface_hub") if name in sys.modules])
    """

    printed = subprocess.check_output([sys.executable, "-c", program, models.embedder.name, settings.cache_dir])

    assert printed.strip() == b"['onnxruntime']"


def test_a_folder_is_converted_once_with_its_own_prompt_and_pooling(saved_embedder, tmp_path):
    first, second = (LocalEmbedder(str(saved_embedder), tmp_path) for _ in range(2))
    assert first.health().status == "loading"

    with ThreadPoolExecutor() as threads:
        vectors = list(threads.map(lambda embedder: embedder.embed(TEXTS), (first, second)))

    assert all(embedder.health().detail.endswith("ONNX Runtime (int8)") for embedder in (first, second))
    assert len([path for path in (tmp_path / "models").iterdir() if path.is_dir()]) == 1
    assert np.array_equal(*vectors)
    assert likeness_to_the_original(first) > 0.99


def test_a_failed_conversion_falls_back_to_pytorch_and_says_so(saved_embedder, tmp_path):
    not_a_folder = tmp_path / "cache"
    not_a_folder.touch()
    embedder = LocalEmbedder(str(saved_embedder), not_a_folder)

    assert likeness_to_the_original(embedder) == pytest.approx(1, abs=1e-5)
    assert embedder.health().status == "ok"
    assert "on PyTorch, which is slower, because conversion to ONNX failed" in embedder.health().detail
    assert "Not a directory" in embedder.health().detail


def test_a_converter_that_waits_too_long_is_given_up(saved_embedder, tmp_path, monkeypatch):
    monkeypatch.setattr(converted, "CONVERSION_SECONDS", 0.01)
    embedder = LocalEmbedder(str(saved_embedder), tmp_path)

    assert embedder.embed(TEXTS).shape == (2, 384)
    assert "the converter did not end" in embedder.health().detail


def test_a_failed_load_is_remembered_and_later_tried_again(saved_embedder, tmp_path, monkeypatch):
    folder = tmp_path / "late"
    remembering, forgetting = (LocalEmbedder(str(folder), tmp_path, onnx=False) for _ in range(2))
    with pytest.raises(UnavailableError, match="late cannot be loaded"):
        remembering.load()
    monkeypatch.setattr(model, "RETRY_SECONDS", 0)
    with pytest.raises(UnavailableError):
        forgetting.load()

    folder.symlink_to(saved_embedder)
    for embedder in (remembering, forgetting):
        with pytest.raises(UnavailableError):
            embedder.embed(TEXTS)

    wait_until(lambda: forgetting.health().status == "ok", "the second try")
    assert forgetting.embed(TEXTS).shape == (2, 384)
    assert remembering.health().status == "down"


def test_an_embedder_is_refused_as_a_cross_encoder(models, tmp_path):
    with pytest.raises(UnavailableError, match="not a cross-encoder"):
        LocalPairClassifier(models.embedder.name, tmp_path, onnx=False).load()


def test_a_copy_with_a_zeroed_page_of_weights_is_not_used(models, settings, tmp_path):
    models.embedder.load()
    folder = settings.cache_dir / "models" / converted._folder_name("embedder", models.embedder.name)
    copy = shutil.copytree(folder, tmp_path / "copy")
    assert converted.open_converted(copy).count_tokens(TEXTS[0]) == models.embedder.count_tokens(TEXTS[0])
    with (copy / converted.WEIGHTS_FILE).open("r+b") as weights:
        weights.seek(-4096, os.SEEK_END)
        weights.write(bytes(4096))

    with pytest.raises(ConversionError, match="not as they were written"):
        converted.open_converted(copy)


@pytest.mark.slow
def test_a_damaged_copy_is_converted_again(saved_embedder, tmp_path):
    before = LocalEmbedder(str(saved_embedder), tmp_path).embed(TEXTS)
    (weights,) = tmp_path.glob("models/*/*.data")
    weights.unlink()
    weights.write_bytes(b"cut short")

    embedder = LocalEmbedder(str(saved_embedder), tmp_path)

    assert np.array_equal(embedder.embed(TEXTS), before)
    assert embedder.health().detail.endswith("ONNX Runtime (int8)")


@pytest.mark.slow
def test_a_missing_model_is_no_failed_conversion(tmp_path):
    embedder = LocalEmbedder(str(tmp_path / "absent"), tmp_path)

    with pytest.raises(UnavailableError, match=r"grounded models fetch.*absent not found"):
        embedder.load()
