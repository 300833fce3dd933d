"""Refits the shipped gates: `python scripts/refit.py FOLDER FOLDER...`, with the default settings.

Each folder holds a knowledge base in `docs/` and its labelled questions in `questions.jsonl`. The samples and the
small collections in `eval/calibration/` are fitted on too, but set no threshold and count in no rate.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from grounded.app.settings import load_settings
from grounded.app.wiring import local_models, open_workspace
from grounded.core.callers import COMMAND_LINE
from grounded.core.resources import EVAL_CASES, SAMPLE_DOCS
from grounded.evaluation.calibration import marked_among, trial_of, write_gates
from grounded.evaluation.case_files import read_cases
from grounded.evaluation.fitting import Trial, fit_gate
from grounded.knowledge.types import Source
from grounded.platform.models.roles import LocalModels
from grounded.platform.models.types import PairClassifier
from grounded.verdict.gate import SHIPPED_FILE, Gate
from grounded.verdict.readers import local_reader

LARGER_READER = "google/flan-t5-base"


def examined(docs: Path, questions: Path, models: LocalModels) -> list[list[Trial]]:
    """The trials of one knowledge base: without the reranker, and with it if there is one."""
    marked = marked_among(read_cases(questions))
    with (
        TemporaryDirectory() as folder,
        open_workspace(load_settings().apart(Path(folder)), models=models) as workspace,
    ):
        workspace.library.sync(Source(kind="folder", location=str(docs.resolve())), COMMAND_LINE)
        return [
            [trial_of(row, workspace.judge.examiner, None, rerank=rerank) for row in marked]
            for rerank in ((False, True) if models.reranker else (False,))
        ]


def read_by(reader: PairClassifier | None, trials: Sequence[Trial]) -> list[Trial]:
    return [replace(trial, attempts=tuple(replace(each, reader=reader) for each in trial.attempts)) for trial in trials]


def fitted(folders: Sequence[Path], models: LocalModels, readers: Sequence[PairClassifier | None]) -> list[Gate]:
    own = sorted((EVAL_CASES / "calibration").iterdir())
    sets = [(folder / "docs", folder / "questions.jsonl") for folder in (*folders, *own)]
    sets.append((SAMPLE_DOCS, EVAL_CASES / "cases.jsonl"))
    gates = []
    for trial_sets in zip(*(examined(docs, questions, models) for docs, questions in sets), strict=True):
        for reader in readers:
            trials = [read_by(reader, each) for each in trial_sets]
            used = trials[0][0].attempts[0].examination.models_with(reader)
            gates.append(fit_gate(trials[: len(folders)], list(chain(*trials[len(folders) :])), used))
            print(*used.values() or ["no model"], gates[-1].thresholds, gates[-1].measured, sep="\n  ", flush=True)
    return gates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    folders = parser.parse_args().folders
    settings = load_settings()
    models = local_models(settings)
    readers = [models.reader, None, local_reader(LARGER_READER, settings.cache_dir)]
    gates = fitted(folders, models, readers) + fitted(folders, LocalModels(), [None])
    write_gates(gates, Path(str(files("grounded.verdict") / SHIPPED_FILE)))


if __name__ == "__main__":
    main()
