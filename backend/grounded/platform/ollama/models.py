"""Getting a chat model into Ollama: from its registry, or from Hugging Face where that is out of reach."""

from collections.abc import Iterator
from pathlib import Path

import ollama
from huggingface_hub import snapshot_download

from grounded.core.errors import UnavailableError
from grounded.core.excerpts import excerpt
from grounded.platform.ollama.chat import STAND_IN, OllamaServer

STAND_IN_REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct"
MODEL_FILES = ("model.safetensors", "config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")
CHATML = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"
SILENCE_SECONDS = 120
IMPORT_SECONDS = 900
NOT_IMPORTED = (
    "Ollama refused to import {repository}: {cause}. Releases after 0.24 cannot import it from safetensors. "
    "Either install Ollama 0.24 and run this again, or get any chat model into Ollama yourself, with `ollama pull` or "
    "with `ollama create` from a GGUF file, and set GROUNDED_OLLAMA_MODEL to its name. Until then answers are quoted."
)


def pull(server: OllamaServer, model: str) -> Iterator[ollama.ProgressResponse]:
    with server.translated_errors(), server.client(SILENCE_SECONDS) as client:
        yield from client.pull(model, stream=True)
    if not server.has(model):
        raise UnavailableError(f"Ollama stopped pulling {model} before the end.")


def import_smollm(server: OllamaServer, name: str = STAND_IN, repository: str = STAND_IN_REPOSITORY) -> None:
    """Sends the files through Ollama's API, so Ollama may be on another machine. Does nothing if `name` is there."""
    if server.has(name):
        return
    try:
        folder = Path(snapshot_download(repository, allow_patterns=list(MODEL_FILES)))
    except Exception as error:  # The hub's client lets through the errors of whichever HTTP library it uses.
        raise UnavailableError(f"{repository} could not be downloaded from Hugging Face: {error}") from error
    with server.translated_errors(), server.client(IMPORT_SECONDS) as client:
        digests = {file: client.create_blob(folder / file) for file in MODEL_FILES}
        try:
            client.create(name, files=digests, quantize="q8_0", template=CHATML, parameters={"stop": ["<|im_end|>"]})
        except ollama.ResponseError as error:
            cause = excerpt(str(error.error)).strip(". ")
            raise UnavailableError(NOT_IMPORTED.format(repository=repository, cause=cause)) from error
