"""Every measurement, by the name that asks for it."""

from collections.abc import Callable, Iterator

from grounded.evaluation.bench.chores import measure_chores
from grounded.evaluation.bench.clients import measure_clients
from grounded.evaluation.bench.history import measure_import
from grounded.evaluation.bench.inbox import measure_inbox
from grounded.evaluation.bench.ingest import measure_ingest
from grounded.evaluation.bench.keywords import measure_keywords
from grounded.evaluation.bench.results import BenchResult
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.scale import measure_scale
from grounded.evaluation.bench.start import measure_start
from grounded.evaluation.bench.storage import measure_storage
from grounded.evaluation.bench.verdict import measure_verdict
from grounded.evaluation.bench.wording import measure_wording
from grounded.evaluation.bench.workspaces import measure_workspaces

MEASUREMENTS: dict[str, Callable[[Rig], Iterator[BenchResult]]] = {
    "verdict": measure_verdict,
    "ingest": measure_ingest,
    "keywords": measure_keywords,
    "wording": measure_wording,
    "start": measure_start,
    "scale": measure_scale,
    "clients": measure_clients,
    "storage": measure_storage,
    "chores": measure_chores,
    "workspaces": measure_workspaces,
    "inbox": measure_inbox,
    "import": measure_import,
}
