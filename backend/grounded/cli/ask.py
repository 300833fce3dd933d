"""`grounded ask`."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from grounded.cli.session import open_session
from grounded.core.callers import COMMAND_LINE, DEFAULT_WORKSPACE

if TYPE_CHECKING:
    from grounded.desk import Answer
    from grounded.verdict import Question

EXIT_CODES = {"ANSWERED": 0, "REFUSED": 1, "CANNOT_CONCLUDE": 3}

commands = typer.Typer()


@commands.command()
def ask(
    question: Annotated[str, typer.Argument(help="The customer's message, or - to read it from standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole Answer as JSON.")] = False,
    quote_only: Annotated[bool, typer.Option("--quote-only", help="Quote the documents; do not call Ollama.")] = False,
) -> None:
    """Ask a question. Exits with 0 when answered, 1 when refused and 3 when nothing can be concluded."""
    from grounded.verdict import Question

    text = sys.stdin.buffer.read() if question == "-" else os.fsencode(question)
    asked = Question(text=text.decode("utf-8-sig", errors="replace"), quote_only=quote_only)
    answer = _from_server(asked) or _from_here(asked)
    typer.echo(answer.model_dump_json(indent=2) if as_json else _printable(_described(answer)))
    raise typer.Exit(EXIT_CODES[answer.verdict])


def _from_server(question: "Question") -> "Answer | None":
    from grounded.app.settings import load_settings
    from grounded.desk import Answer
    from grounded.platform import relay

    settings = load_settings()
    request = f"{settings.workspace or DEFAULT_WORKSPACE}\n{question.model_dump_json()}"
    try:
        return Answer.model_validate_json(relay.send(settings.relay_path, request.encode()))
    except ValueError:
        return None


def _from_here(question: "Question") -> "Answer":
    import anyio

    with open_session() as workspace:
        return anyio.run(workspace.ask.answer, question, COMMAND_LINE)


def _described(answer: "Answer") -> str:
    sources = (
        f"[{cited.number}] {cited.filename}, "
        + (f"page {cited.page}" if cited.page else f"line {cited.line}")
        + (", read by OCR" if cited.scanned else "")
        + (f"  {cited.url}" if cited.url else "")
        for cited in answer.citations
    )
    paragraphs = (
        f"{answer.verdict} ({answer.reason}): {answer.because}",
        answer.answer,
        "\n".join(sources),
        answer.wording.notice,
        answer.handoff,
    )
    return "\n\n".join(filter(None, paragraphs))


def _printable(text: str) -> str:
    """Keeps a document from sending escape sequences to the terminal."""
    return "".join(character for character in text if character.isprintable() or character.isspace())
