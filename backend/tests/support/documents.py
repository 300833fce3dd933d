import anyio

from grounded.core.callers import LOCAL_USER
from grounded.verdict.types import Question


def add(workspace, texts, **options):
    """Uploads texts by filename, and returns each file's report by filename."""
    report = workspace.library.upload({name: text.encode() for name, text in texts.items()}, LOCAL_USER, **options)
    return {file.filename: file for file in report.files}


def ask(workspace, text, **fields):
    return anyio.run(workspace.ask.answer, Question(text=text, **{"quote_only": True, **fields}), LOCAL_USER)
