"""Ingesting a folder, and syncing it again."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from grounded.evaluation.bench import plain
from grounded.evaluation.bench.corpus import write_articles
from grounded.evaluation.bench.results import BenchResult, speed_up
from grounded.evaluation.bench.rig import Rig, sync
from grounded.evaluation.bench.stages import Stopwatch, listed
from grounded.evaluation.bench.timing import seconds, settle

CHUNKS = 1_000
ROUNDS = 2


def measure_ingest(rig: Rig) -> Iterator[BenchResult]:
    folder = rig.new_folder()
    write_articles(folder, CHUNKS)
    stopwatch = Stopwatch(rig.models)
    rig.embedder.load()
    embedder = plain.embedder(rig.embedder.name)
    ingests, syncs, encodings = [], [], []
    for _ in range(ROUNDS):
        with rig.empty_workspace(stopwatch.models) as workspace:
            settle()
            stopwatch.embedded.clear()
            ingests.append(seconds(partial(sync, workspace, folder)))
            syncs.append(seconds(partial(sync, workspace, folder)))
        encodings.append(seconds(partial(embedder.encode, stopwatch.embedded)))
    embedding = stopwatch.seconds["embedder"] / ROUNDS
    stages = {"embedder": embedding, "reading, chunking, storing and indexing": sum(ingests) / ROUNDS - embedding}
    notes = (
        f"{len(stopwatch.embedded)} chunks of generated text, beside Sentence Transformers only embedding them.",
        f"Mean stages: {listed(stages)}.",
    )
    yield speed_up("Ingest, stored and indexed", median(ingests), median(encodings), 1.3, notes)
    yield speed_up("Syncing an unchanged folder", median(syncs), median(ingests), 50, ["Beside its first ingest."])
