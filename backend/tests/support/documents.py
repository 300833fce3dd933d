import anyio

from grounded.domain.callers import LOCAL_USER
from grounded.domain.verdicts import Question


def add(workbench, texts, **options):
    """Uploads texts by filename, and returns each file's report by filename."""
    report = workbench.library.upload({name: text.encode() for name, text in texts.items()}, LOCAL_USER, **options)
    return {file.filename: file for file in report.files}


def ask(workbench, text, **fields):
    return anyio.run(workbench.ask.answer, Question(text=text, **{"quote_only": True, **fields}), LOCAL_USER)
