"""The larger reader: an instruction-tuned T5 that is asked whether a passage answers, and whose odds are read."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from grounded.platform.models.classifier import LocalPairClassifier
from grounded.platform.models.network import Description, Feed, Network
from grounded.platform.models.types import Floats

PROMPT = "{passage}\n\nQuestion: {request}\n\nDoes the passage above answer the question? Answer yes or no."
SPELLINGS = (("no", "No"), ("yes", "Yes"))
MAX_TOKENS = 512
# The question comes last, so what stands before it is cut to leave it room.
PASSAGE_CHARACTERS = 1_200
REQUEST_CHARACTERS = 500


def local_reader(name: str, cache_dir: Path, onnx: bool = True) -> LocalPairClassifier:
    kind = YesNoReader if "flan-t5" in name.casefold() else LocalPairClassifier
    return kind(name, cache_dir, onnx)


class YesNoReader(LocalPairClassifier):
    """It writes nothing: only the odds of its first word are read. It runs on PyTorch."""

    def classify(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        network = self._network()
        prompts = (
            PROMPT.format(passage=passage[:PASSAGE_CHARACTERS], request=request[-REQUEST_CHARACTERS:])
            for request, passage in pairs
        )
        rows = [network.run(network.encode(prompt))[0] for prompt in prompts]
        return np.array(rows, dtype=np.float32).reshape(len(pairs), len(SPELLINGS))

    def _open(self) -> tuple[Network, str]:
        import torch
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        tokenizer = _download_once(AutoTokenizer, self.name)
        model = _download_once(AutoModelForSeq2SeqLM, self.name).eval()
        answers = torch.tensor([[tokenizer.encode(word)[0] for word in words] for words in SPELLINGS])
        start = torch.tensor([[model.config.decoder_start_token_id]])

        def forward(feed: Feed) -> list[Floats]:
            with torch.inference_mode():
                logits = model(input_ids=torch.from_numpy(feed["input_ids"]), decoder_input_ids=start).logits
                return [logits[:, 0, answers].logsumexp(dim=-1).numpy()]

        description = Description(
            tokenizer=tokenizer.backend_tokenizer.to_str(), max_length=MAX_TOKENS, prompt="", labels=("no", "yes")
        )
        return Network(description, forward), "PyTorch"


def _download_once(loader: Any, name: str) -> Any:
    # Without `local_files_only`, even a cached model asks the hub for news.
    with suppress(OSError, ValueError):
        return loader.from_pretrained(name, local_files_only=True)
    return loader.from_pretrained(name)
