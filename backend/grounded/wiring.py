"""Puts the adapters and the use cases together, according to the settings."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from grounded.adapters.files.reader import WorkerReader
from grounded.adapters.http_tools import load_http_tools
from grounded.adapters.models import LocalEmbedder, LocalPairClassifier
from grounded.adapters.ollama import OllamaChat
from grounded.adapters.readers import local_reader
from grounded.adapters.sources.finder import SourceFinder
from grounded.adapters.sql.accounts import SqlAccountStore
from grounded.adapters.sql.audit import SqlAuditStore
from grounded.adapters.sql.confirmations import SqlConfirmationStore
from grounded.adapters.sql.conversations import SqlConversationStore
from grounded.adapters.sql.database import Database
from grounded.adapters.sql.documents import SqlDocumentStore
from grounded.adapters.sql.entries import SqlEntryStore
from grounded.adapters.sql.erasure import SqlErasureStore
from grounded.adapters.sql.gaps import SqlGapStore
from grounded.adapters.sql.handoffs import SqlHandoffStore
from grounded.adapters.sql.jobs import SqlJobStore
from grounded.adapters.sql.marks import SqlMarkStore
from grounded.adapters.sql.migrate import migrate
from grounded.adapters.sql.proposals import SqlProposals
from grounded.adapters.sql.replies import SqlTemplateStore
from grounded.adapters.sql.sources import SqlSourceStore
from grounded.adapters.vectors.choice import open_vectors
from grounded.domain.errors import InvalidInputError, UnavailableError
from grounded.domain.indexes import NO_EMBEDDER, VectorIndex
from grounded.domain.ingestion import FileReader
from grounded.domain.models import PairClassifier
from grounded.domain.values import Clock, id_of
from grounded.resources import SAMPLE_DOCS
from grounded.settings import Settings, load_environment
from grounded.tools.toolbox import Toolbox
from grounded.verdict.meaning import Meaning
from grounded.wording.claims import ClaimChecker
from grounded.workbench.accounts import Accounts
from grounded.workbench.agents import Agents
from grounded.workbench.approvals import Approvals
from grounded.workbench.ask import Ask
from grounded.workbench.audit import AuditTrail
from grounded.workbench.confirmations import Confirmations
from grounded.workbench.conversations import Conversations
from grounded.workbench.decide import Decider
from grounded.workbench.erasure import Erasure
from grounded.workbench.exports import Exports
from grounded.workbench.gaps import Gaps
from grounded.workbench.handoffs import Handoffs
from grounded.workbench.health import Checkup
from grounded.workbench.index import Index
from grounded.workbench.judge import Judge
from grounded.workbench.library import Library
from grounded.workbench.marks import Marks
from grounded.workbench.meter import Meter
from grounded.workbench.models import LocalModels
from grounded.workbench.queue import QuestionQueue
from grounded.workbench.replies import Replies
from grounded.workbench.search import Search
from grounded.workbench.tickets import Tickets
from grounded.workbench.workbench import Workbench
from grounded.workbench.writer import Writer


def now() -> datetime:
    return datetime.now(UTC)


@contextmanager
def open_workbench(
    settings: Settings, *, keeps_index: bool = False, models: LocalModels | None = None, clock: Clock = now
) -> Iterator[Workbench]:
    """Loads no model. With `keeps_index` the process uses the embedded Chroma, if no other has it open."""
    models = models or local_models(settings)
    folder = settings.data_dir / "chroma" if keeps_index else None
    with (
        closing(open_database(settings)) as database,
        open_vectors(_collection_name(settings, database), url=settings.chroma_url, folder=folder) as vectors,
        closing(WorkerReader()) as reader,
    ):
        yield _assemble(settings, database, vectors, reader, models, clock)


def open_database(settings: Settings) -> Database:
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UnavailableError(f"The data directory {settings.data_dir} cannot be made: {error.strerror}.") from error
    url = settings.database_url
    database = Database(url.get_secret_value() if url else settings.data_dir / "grounded.db")
    migrate(database)
    return database


def local_models(settings: Settings) -> LocalModels:
    """Without an embedder there is no model at all, so that nothing is downloaded."""
    if settings.embedding_model == NO_EMBEDDER:
        return LocalModels()

    def optional(make: Callable[[str, Path, bool], PairClassifier], name: str) -> PairClassifier | None:
        return None if name == NO_EMBEDDER else make(name, settings.cache_dir, settings.onnx)

    return LocalModels(
        embedder=LocalEmbedder(settings.embedding_model, settings.cache_dir, settings.onnx),
        reranker=optional(LocalPairClassifier, settings.reranker_model),
        reader=optional(local_reader, settings.reader_model),
        entailment=optional(LocalPairClassifier, settings.entailment_model),
    )


def _assemble(
    settings: Settings, database: Database, vectors: VectorIndex, reader: FileReader, models: LocalModels, clock: Clock
) -> Workbench:
    meter = Meter()
    queue = QuestionQueue(settings.question_queue, meter)
    audit = AuditTrail(SqlAuditStore(database), clock)
    erasure = Erasure(SqlErasureStore(database), clock, settings.retention_days)

    index = Index(SqlEntryStore(database), vectors, models.embedder, settings.vector_weight)
    library = Library(
        SqlDocumentStore(database),
        SqlSourceStore(database),
        SqlJobStore(database),
        SourceFinder(SAMPLE_DOCS),
        reader,
        models.embedder,
        index,
        audit,
        clock,
        give_way=queue.give_way,
    )
    search = Search(index, models.reranker, rerank=settings.rerank)
    judge = Judge(
        index,
        search,
        models.embedder,
        models.reranker,
        models.reader,
        strictness=settings.strictness,
        calibration=_calibration(settings),
    )
    confirmation_store = SqlConfirmationStore(database)
    decider = Decider(index, judge, confirmation_store, Meaning(models.embedder, models.entailment))

    claims = ClaimChecker(models.entailment)
    writer = Writer(OllamaChat(settings.ollama_url, settings.ollama_model, settings.ollama_timeout_seconds), claims)
    approvals = Approvals(
        SqlProposals(database),
        Toolbox(load_http_tools(settings.tools_file, load_environment())),
        audit,
        clock,
        lifetime=timedelta(minutes=settings.proposal_minutes),
        sample_tools_apply=lambda: settings.sample_tools or library.samples_loaded(),
    )

    replies = Replies(SqlTemplateStore(database), index, library, audit)
    conversations = Conversations(SqlConversationStore(database), replies, erasure, audit, clock)
    confirmations = Confirmations(confirmation_store, index, conversations, audit, clock)
    handoffs = Handoffs(SqlHandoffStore(database), conversations, audit, clock)
    marks = Marks(SqlMarkStore(database), index, conversations, audit, clock)
    gaps = Gaps(SqlGapStore(database), index, decider, confirmation_store, models.embedder, clock)

    model_free = models.embedder is None
    ask = Ask(decider, writer, conversations, replies, approvals, audit, queue, meter, always_quotes=model_free)
    probes = {"database": database.health, "vector_index": index.health}
    probes |= {role: model.health for role, model in models.in_use().items()}
    probes |= {} if model_free else {"ollama": writer.health}

    return Workbench(
        library=library,
        index=index,
        search=search,
        ask=ask,
        agents=Agents(ask, search, index, library, audit),
        judge=judge,
        decider=decider,
        writer=writer,
        claims=claims,
        approvals=approvals,
        tickets=Tickets(reader),
        conversations=conversations,
        replies=replies,
        confirmations=confirmations,
        handoffs=handoffs,
        marks=marks,
        gaps=gaps,
        exports=Exports(gaps, handoffs, marks, confirmations),
        accounts=Accounts(SqlAccountStore(database), audit, clock, settings.session_hours),
        audit=audit,
        erasure=erasure,
        models=models,
        checkup=Checkup(probes),
        queue=queue,
        meter=meter,
    )


def _collection_name(settings: Settings, database: Database) -> str:
    """Each embedder has collections of its own, and so has each database that shares a Chroma server."""
    owner = database.engine.url.database if settings.chroma_url else None
    return "grounded-" + id_of(settings.embedding_model, owner or "")


def _calibration(settings: Settings) -> str | None:
    try:
        return settings.calibration_file.read_text(encoding="utf-8-sig") if settings.calibration_file else None
    except (OSError, UnicodeError) as error:
        raise InvalidInputError(f"GROUNDED_CALIBRATION_FILE cannot be read: {error}") from error
