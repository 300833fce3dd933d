"""Loads a model with Sentence Transformers. Importing this takes seconds, so only conversion and the fallback do."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import torch
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers.utils import logging as transformers_logging

from grounded.platform.models.encoder import MAX_TOKENS, Encoder, Shape, shape_in
from grounded.platform.models.network import INPUT_NAMES, Description, Feed, Kind, Network, NoModelError
from grounded.platform.models.types import Floats


class Pipeline(torch.nn.Module):
    """A model as a function from token ids to tensors."""

    model: Any
    output_names: tuple[str, ...] = ("scores",)
    description: Description

    def as_network(self) -> Network:
        return Network(self.description, self._run)

    def _run(self, feed: Feed) -> list[Floats]:
        with torch.inference_mode():
            return [output.numpy() for output in self(*(torch.from_numpy(feed[name]) for name in INPUT_NAMES))]


class TrainedHere(Pipeline):
    def __init__(self, encoder: Encoder, tokenizer: str) -> None:
        super().__init__()
        self.model = encoder
        self.description = Description(tokenizer=tokenizer, max_length=MAX_TOKENS, prompt="", labels=())

    @classmethod
    def of(cls, shape: Shape, weights: Path | None) -> Self:
        """Without `weights` it is untrained."""
        base = load_original("classifier", shape.base, dtype="float32")
        encoder = Encoder(shape, base[0].model.base_model)
        return cls(encoder.load(weights) if weights else encoder, base.tokenizer.backend_tokenizer.to_str())

    def forward(self, input_ids: torch.Tensor, _token_type_ids: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return (self.model(input_ids),)


class FromTheHub(Pipeline):
    """A model's own modules, pooling included."""

    def __init__(self, kind: Kind, name: str) -> None:
        super().__init__()
        self.model = load_original(kind, name, attn_implementation="eager", dtype="float32")
        if kind == "classifier" and not any(map(_is_classifier, self.model.config.architectures or ())):
            # Sentence Transformers would give it a head of random weights.
            raise NoModelError("It is not a cross-encoder.")
        self.output_names = ("sentence_embedding" if kind == "embedder" else "scores",)
        self.description = _describe(kind, self.model)
        prompt = self.description.prompt
        # Some poolings leave the prompt's tokens out.
        self._prompt_length = self.model.preprocess([""], prompt=prompt).get("prompt_length") if prompt else None

    def forward(self, input_ids: torch.Tensor, token_type_ids: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features = {"input_ids": input_ids, "attention_mask": torch.ones_like(input_ids)}
        if "token_type_ids" in self.model.tokenizer.model_input_names:
            features["token_type_ids"] = token_type_ids
        if self._prompt_length:
            features["prompt_length"] = self._prompt_length
        results = self.model(features)
        return tuple(results[name] for name in self.output_names)


def open_pipeline(kind: Kind, name: str) -> Pipeline:
    if kind != "tagger":
        return FromTheHub(kind, name).eval()
    try:
        shape = shape_in(Path(name))
    except Exception as error:  # The file system, safetensors and pydantic share no narrower type.
        raise NoModelError(f"It is not a file that `grounded train` wrote: {error}") from error
    pipeline = TrainedHere.of(shape, Path(name))
    pipeline.model.merged()
    return pipeline.eval()


def load_original(kind: Kind, name: str, **model_options: str) -> Any:
    transformers_logging.disable_progress_bar()
    load = SentenceTransformer if kind == "embedder" else CrossEncoder
    options = {"device": "cpu", "model_kwargs": model_options}
    try:
        # Without `local_files_only`, even a cached model asks the hub for news.
        with suppress(OSError, ValueError):
            return load(name, local_files_only=True, **options)
        return load(name, **options)
    except Exception as error:  # The hub, the file formats and PyTorch share no narrower type.
        raise NoModelError(str(error)) from error


def _describe(kind: Kind, model: Any) -> Description:
    names = model.config.id2label if kind == "classifier" else {}
    return Description(
        tokenizer=model.tokenizer.backend_tokenizer.to_str(),
        max_length=model.max_seq_length,
        prompt=model.prompts.get(model.default_prompt_name) or "",
        labels=tuple(names[column].lower() for column in sorted(names)),
    )


def _is_classifier(architecture: str) -> bool:
    return architecture.endswith("ForSequenceClassification")
