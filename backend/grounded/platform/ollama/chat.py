"""The chat model, served by Ollama."""

from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing, contextmanager, suppress
from functools import cached_property
from http import HTTPStatus
from typing import Any, cast

import anyio
import httpx
import ollama

from grounded.core.errors import UnavailableError
from grounded.core.health import Dependency
from grounded.platform.http.addresses import ServiceAddress
from grounded.platform.ollama.types import CONTEXT_TOKENS, REPLY_TOKENS, ChatMessage, Fragment

STAND_IN = "smollm2-stand-in:360m"
STALL_SECONDS = 15
TIMEOUTS_PER_REPLY = 3
CONNECT_SECONDS = 2
KEEP_LOADED = "30m"
OPTIONS = {"num_ctx": CONTEXT_TOKENS, "num_predict": REPLY_TOKENS, "temperature": 0, "repeat_penalty": 1.0}


class MissingModelError(UnavailableError):
    pass


class OllamaServer:
    """How to reach an Ollama, and what its failures mean."""

    def __init__(self, url: str) -> None:
        self._address = ServiceAddress.of(url)

    @cached_property
    def _connection(self) -> dict[str, Any]:
        # The TLS context is slow to build, so clients share one. Without `trust_env`, no proxy sees a question.
        return {
            "host": self._address.url,
            "headers": self._address.headers,
            "verify": httpx.create_ssl_context(),
            "trust_env": False,
        }

    def client(self, timeout_seconds: float) -> ollama.Client:
        return ollama.Client(timeout=httpx.Timeout(timeout_seconds, connect=CONNECT_SECONDS), **self._connection)

    def async_client(self) -> ollama.AsyncClient:
        return ollama.AsyncClient(timeout=httpx.Timeout(None, connect=CONNECT_SECONDS), **self._connection)

    def has(self, model: str) -> bool:
        with self.translated_errors(), self.client(CONNECT_SECONDS) as client:
            names = {(listed.model or "").lower() for listed in client.list().models}
        return bool(names & {model.lower(), f"{model.lower()}:latest"})

    @contextmanager
    def translated_errors(self) -> Iterator[None]:
        try:
            yield
        except (ConnectionError, httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise UnavailableError(f"Ollama is not running at {self._address.url}.") from error
        except (TimeoutError, httpx.TimeoutException) as error:
            raise UnavailableError("Ollama is too slow: it timed out.") from error
        except httpx.HTTPError as error:
            raise UnavailableError("The connection to Ollama broke off.") from error
        except ollama.ResponseError as error:
            kind = MissingModelError if error.status_code == HTTPStatus.NOT_FOUND else UnavailableError
            raise kind(f"Ollama reported an error: {str(error.error)[:200].strip('. ')}.") from error
        except (ValueError, TypeError, AttributeError, httpx.InvalidURL) as error:
            # The client parses whatever comes back without checking its shape.
            raise UnavailableError(f"What answers at {self._address.url} does not speak Ollama's protocol.") from error


class OllamaChat:
    """Uses the configured model, or the stand-in for as long as Ollama lacks that."""

    def __init__(self, url: str, model: str, timeout_seconds: float) -> None:
        self._server = OllamaServer(url)
        self._model = model
        self._timeout_seconds = timeout_seconds
        self._missing = f"Ollama lacks the model {model}; `grounded ollama prepare` fetches it."

    async def reply(self, messages: Sequence[ChatMessage]) -> AsyncGenerator[Fragment, None]:
        stand_in_notice = f"The model is SmolLM2-360M, a small stand-in for {self._model}."
        for model, notice in ((self._model, None), (STAND_IN, stand_in_notice)):
            try:
                async with aclosing(self._stream(model, messages)) as texts:
                    async for text in texts:
                        yield Fragment(text=text, notice=notice)
            except MissingModelError:
                continue
            return
        raise UnavailableError(self._missing)

    async def load(self) -> None:
        for model in (self._model, STAND_IN):
            with suppress(UnavailableError), self._server.translated_errors():
                async with self._server.async_client() as client:
                    with anyio.fail_after(self._timeout_seconds):
                        # With no prompt, Ollama only loads the model.
                        await client.generate(model, options=OPTIONS, keep_alive=KEEP_LOADED)
                return

    def health(self) -> Dependency:
        try:
            if self._server.has(self._model):
                return Dependency(status="ok", detail=self._model)
            if self._server.has(STAND_IN):
                return Dependency(status="ok", detail=f"SmolLM2-360M, a small stand-in. {self._missing}")
        except UnavailableError as error:
            return Dependency(status="down", detail=f"{error} Answers are quoted. Start it with `ollama serve`.")
        return Dependency(status="down", detail=f"{self._missing} Until then answers are quoted.")

    async def _stream(self, model: str, messages: Sequence[ChatMessage]) -> AsyncGenerator[str, None]:
        with self._server.translated_errors():
            async with self._server.async_client() as client:
                stream = await client.chat(
                    model,
                    [message.model_dump() for message in messages],
                    stream=True,
                    think=False,
                    options=OPTIONS,
                    keep_alive=KEEP_LOADED,
                )
                # Loading the model and reading the prompt come before the first token, so that may take longer.
                patience = self._timeout_seconds
                deadline = anyio.current_time() + TIMEOUTS_PER_REPLY * self._timeout_seconds
                async with aclosing(cast(AsyncGenerator[ollama.ChatResponse, None], stream)) as responses:
                    while True:
                        with anyio.fail_after(patience):
                            response = await anext(responses, None)
                        if response is None:
                            raise UnavailableError("Ollama broke off before the end of its reply.")
                        yield response.message.content or ""
                        if response.done:
                            break
                        patience = min(self._timeout_seconds, STALL_SECONDS, deadline - anyio.current_time())
        if response.done_reason != "stop":
            raise UnavailableError(f"Ollama cut its reply short ({response.done_reason or 'no reason given'}).")
