"""Puts a Server and its Workspace together, according to the settings."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path

from grounded.accounts.accounts import Accounts
from grounded.accounts.credentials import Credentials
from grounded.accounts.events import AccountEvents
from grounded.accounts.members import Members
from grounded.accounts.passwords import Passwords
from grounded.accounts.sessions.groups import group_rules
from grounded.accounts.sessions.sessions import Sessions
from grounded.accounts.sessions.types import IdentityProvider
from grounded.accounts.store import AccountStore
from grounded.app.history import suggestions_and_trials
from grounded.app.scratch import clear_unfinished_copies
from grounded.app.settings import SHIPPED, Settings, load_environment
from grounded.app.workspace import Server, Workspace
from grounded.app.workspaces.declared import WorkspaceFiles
from grounded.app.workspaces.directory import Directory
from grounded.app.workspaces.leavers import disown
from grounded.app.workspaces.records import DATABASE_FILE, Records, make_folder
from grounded.app.workspaces.store import WorkspaceStore
from grounded.app.workspaces.types import WorkspaceEntry
from grounded.approvals.approvals import Approvals
from grounded.approvals.store import ProposalStore
from grounded.approvals.tools.http import load_http_tools
from grounded.approvals.tools.toolbox import Toolbox
from grounded.audit.erasure import Erasure
from grounded.audit.erasure_store import ErasureStore
from grounded.audit.server_trail import ServerTrail
from grounded.audit.store import SERVER_CHAIN, AuditStore
from grounded.audit.trail import AuditTrail
from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.core.errors import InvalidInputError
from grounded.core.resources import SAMPLE_DOCS
from grounded.core.values import Clock
from grounded.desk.agents.agents import Agents
from grounded.desk.ask import Ask
from grounded.desk.conversations.conversations import Conversations
from grounded.desk.conversations.store import ConversationStore
from grounded.desk.drafts.drafts import Drafts
from grounded.desk.drafts.store import DraftStore
from grounded.desk.feedback.confirmations import Confirmations
from grounded.desk.feedback.marks import Marks
from grounded.desk.feedback.store import ConfirmationStore, MarkStore
from grounded.desk.gaps.exports import Exports
from grounded.desk.gaps.gaps import Gaps
from grounded.desk.gaps.likeness import Likeness
from grounded.desk.gaps.store import GapStore
from grounded.desk.handoffs.handoffs import Handoffs
from grounded.desk.handoffs.store import HandoffStore
from grounded.desk.history.reader import ExportReader
from grounded.desk.team import Team
from grounded.desk.trial.store import TrialStore
from grounded.desk.trial.threshold import AdjustedGates
from grounded.inbox.arrivals.arrivals import Arrivals
from grounded.inbox.arrivals.store import ArrivalStore
from grounded.inbox.channels.mailbox import Mailbox
from grounded.inbox.channels.specs import ChannelSpec, MailboxSpec
from grounded.inbox.channels.unconnected import UNCONNECTED
from grounded.inbox.channels.zendesk import ZendeskChannel
from grounded.inbox.duties.drafting import Drafting
from grounded.inbox.duties.notices import Notices
from grounded.inbox.duties.polling import Polling
from grounded.inbox.duties.store import DutyStore
from grounded.inbox.history import ChannelHistory
from grounded.inbox.inbox import Inbox
from grounded.inbox.outbox.outbox import Outbox
from grounded.inbox.outbox.store import OutboxStore
from grounded.inbox.store import TicketStore
from grounded.inbox.types import Channel
from grounded.knowledge.attachments import subject_and_body
from grounded.knowledge.formats.parser import FileParser
from grounded.knowledge.index.index import Index
from grounded.knowledge.index.store import EntryStore
from grounded.knowledge.index.types import NO_EMBEDDER, VectorIndex
from grounded.knowledge.library.job_store import JobStore
from grounded.knowledge.library.library import Library
from grounded.knowledge.library.store import DocumentStore
from grounded.knowledge.search.search import Search
from grounded.knowledge.sources.finder import SourceFinder
from grounded.knowledge.sources.store import SourceStore
from grounded.messages.reading import SHIPPED_ROLES, Messages
from grounded.messages.tickets import Tickets
from grounded.platform.checkup import Checkup
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate
from grounded.platform.meter import Meter
from grounded.platform.models.classifier import LocalPairClassifier
from grounded.platform.models.embedder import LocalEmbedder
from grounded.platform.models.roles import LocalModels
from grounded.platform.models.tagger import WEIGHTS_SUFFIX, LocalTagger
from grounded.platform.models.types import PairClassifier, Tagger
from grounded.platform.ollama.chat import OllamaChat
from grounded.platform.queue import ModelTurns, QuestionQueue
from grounded.replies.claims.checker import ClaimChecker
from grounded.replies.replies import Replies
from grounded.replies.store import TemplateStore
from grounded.replies.wording.writer import Writer
from grounded.verdict.decide import Decider
from grounded.verdict.judge import Judge
from grounded.verdict.meaning import Meaning
from grounded.verdict.readers import SHIPPED_READER


def now() -> datetime:
    return datetime.now(UTC)


@contextmanager
def open_workspace(
    settings: Settings, *, keeps_index: bool = False, models: LocalModels | None = None, clock: Clock = now
) -> Iterator[Workspace]:
    """The one that the settings name, on a server of its own."""
    with open_server(settings, models=models, clock=clock) as server:
        entry = server.directory.get(settings.workspace or DEFAULT_WORKSPACE)
        with open_on(server, entry, keeps_index=keeps_index) as workspace:
            yield workspace


@contextmanager
def open_server(settings: Settings, *, models: LocalModels | None = None, clock: Clock = now) -> Iterator[Server]:
    """Loads no model."""
    with closing(open_database(settings)) as home, closing(FileParser()) as parser:
        yield _server(settings, home, models or local_models(settings), parser, clock)


@contextmanager
def open_on(server: Server, entry: WorkspaceEntry, *, keeps_index: bool) -> Iterator[Workspace]:
    """With `keeps_index` the process uses the workspace's embedded Chroma, if no other has it open."""
    records = server.directory.records
    with records.database(entry.record) as database, records.vectors(entry.record, keeps_index=keeps_index) as vectors:
        yield _workspace(server, entry, database, vectors)


@contextmanager
def open_trail(server: Server, workspace: str) -> Iterator[AuditTrail]:
    """A workspace's audit trail alone, which needs none of the administrator's files to be in order."""
    with server.directory.records.database(server.directory.get(workspace).record) as database:
        yield AuditTrail(AuditStore(database), server.clock)


def open_database(settings: Settings) -> Database:
    """The server's home: its accounts and list of workspaces, and the record of `default`."""
    clear_unfinished_copies(make_folder(settings.data_dir))
    url = settings.database_url
    database = Database(url.get_secret_value() if url else settings.data_dir / DATABASE_FILE)
    migrate(database)
    return database


def local_models(settings: Settings) -> LocalModels:
    """Without an embedder there is no model at all, so that nothing is downloaded."""
    if settings.embedding_model == NO_EMBEDDER:
        return LocalModels()

    where = settings.cache_dir, settings.onnx

    def classifier(name: str) -> PairClassifier | None:
        return None if name == NO_EMBEDDER else LocalPairClassifier(name, *where)

    def tagger(name: str, shipped: Path) -> Tagger | None:
        return None if name == NO_EMBEDDER else LocalTagger(shipped if name == SHIPPED else Path(name), *where)

    reader = settings.reader_model
    is_trained_here = reader == SHIPPED or reader.endswith(WEIGHTS_SUFFIX)
    return LocalModels(
        embedder=LocalEmbedder(settings.embedding_model, *where),
        reranker=classifier(settings.reranker_model),
        messages=tagger(settings.message_model, SHIPPED_ROLES),
        reader=tagger(reader, SHIPPED_READER) if is_trained_here else classifier(reader),
        entailment=classifier(settings.entailment_model),
    )


def _server(settings: Settings, home: Database, models: LocalModels, parser: FileParser, clock: Clock) -> Server:
    store, trail = AccountStore(home), ServerTrail(AuditStore(home, SERVER_CHAIN), clock)
    directory = Directory(WorkspaceStore(home), Records(settings, home), store, trail)
    events = AccountEvents(trail, AuditTrail(AuditStore(home), clock))
    credentials = Credentials(store, clock)
    accounts = Accounts(store, credentials, Passwords(), events, clock, directory.ids, partial(disown, directory))
    return Server(
        models=models,
        chat=OllamaChat(settings.ollama_url, settings.ollama_model, settings.ollama_timeout_seconds),
        turns=ModelTurns(),
        parser=parser,
        clock=clock,
        accounts=accounts,
        sessions=Sessions(
            accounts,
            settings.session_hours,
            takes_passwords=settings.passwords,
            provider=_identity_provider(settings),
            rules=group_rules(settings.oidc_groups),
        ),
        trail=trail,
        directory=directory,
        declared=cache(lambda: WorkspaceFiles(settings, directory.ids())),
    )


def _workspace(server: Server, entry: WorkspaceEntry, database: Database, vectors: VectorIndex) -> Workspace:
    """Every store here is given this one database, which is all that keeps workspaces apart."""
    settings = server.declared().settings_of(entry.id)
    models, parser, clock = server.models, server.parser, server.clock
    meter = Meter(entry.id)
    queue = QuestionQueue(settings.question_queue, meter, server.turns)
    audit = AuditTrail(AuditStore(database), clock)
    erasure = Erasure(ErasureStore(database), clock, settings.retention_days)

    channels = _channels(server.declared().channels_of(entry.id), parser, clock)
    finder = SourceFinder(SAMPLE_DOCS, [each.api for each in channels.values() if isinstance(each, ZendeskChannel)])
    keyword_file = server.directory.records.keyword_file(entry.record)
    index = Index(EntryStore(database), vectors, keyword_file, models.embedder, settings.vector_weight)
    library = Library(
        DocumentStore(database),
        SourceStore(database),
        JobStore(database),
        finder,
        parser,
        models.embedder,
        index,
        audit,
        clock,
        give_way=queue.give_way,
    )
    search = Search(index, models.reranker, rerank=settings.rerank)
    confirmation_store = ConfirmationStore(database)
    messages = Messages(models.messages)
    decider = Decider(
        messages,
        index,
        Judge(index, search, models, AdjustedGates(_calibration(settings), TrialStore(database).threshold)),
        confirmation_store.precedents,
        Meaning(models.embedder, models.entailment),
        settings.strictness,
    )

    claims = ClaimChecker(models.entailment)
    writer = Writer(server.chat, claims)
    approvals = Approvals(
        ProposalStore(database),
        Toolbox(load_http_tools(settings.tools_file, load_environment())),
        audit,
        clock,
        lifetime=timedelta(minutes=settings.proposal_minutes),
        sample_tools_apply=lambda: settings.sample_tools or library.samples_loaded(),
    )

    replies = Replies(TemplateStore(database), index, library, audit)
    conversations = Conversations(ConversationStore(database), replies, approvals, erasure, audit, clock)
    drafts = Drafts(DraftStore(database), conversations, replies, approvals, clock)
    members = Members(entry.id, server.accounts, audit)
    team = Team(members.roles)
    confirmations = Confirmations(confirmation_store, messages, decider.meaning, index, conversations, audit, clock)
    handoffs = Handoffs(HandoffStore(database), conversations, team, audit, clock)
    marks = Marks(MarkStore(database), messages, index, conversations, confirmations, audit, clock)
    likeness = Likeness(models.embedder, decider.meaning)
    gaps = Gaps(GapStore(database), index, decider, confirmation_store, likeness, clock)
    suggestions, trials, runner = suggestions_and_trials(
        database, models, decider, replies, erasure, audit, clock, queue.give_way
    )

    model_free = models.embedder is None
    ask = Ask(decider, writer, conversations, replies, approvals, audit, queue, meter, always_quotes=model_free)

    tickets, duties = TicketStore(database), DutyStore(database, clock)
    arrivals = Arrivals(ArrivalStore(database), channels, audit, clock)
    inbox = Inbox(tickets, arrivals, channels, drafts, handoffs, approvals, team, audit, clock)
    outbox = Outbox(OutboxStore(database), inbox, channels, approvals, audit, clock)
    notify = settings.handoff_notify.get_secret_value() if settings.handoff_notify else None

    probes = {"database": database.health, "vector_index": index.health}
    probes |= {role: model.health for role, model in models.in_use().items()}
    probes |= {} if model_free else {"ollama": writer.health}

    return Workspace(
        server=server,
        entry=entry,
        database=database,
        members=members,
        queue=queue,
        meter=meter,
        library=library,
        finder=finder,
        index=index,
        search=search,
        ask=ask,
        agents=Agents(ask, search, index, library, audit),
        decider=decider,
        writer=writer,
        claims=claims,
        approvals=approvals,
        tickets=Tickets(parser),
        conversations=conversations,
        replies=replies,
        drafts=drafts,
        team=team,
        confirmations=confirmations,
        handoffs=handoffs,
        marks=marks,
        gaps=gaps,
        exports=Exports(gaps, handoffs, marks, confirmations),
        export_reader=ExportReader(parser),
        channel_history=ChannelHistory(channels, ExportReader(parser), clock),
        suggestions=suggestions,
        trials=trials,
        trial_runner=runner,
        inbox=inbox,
        outbox=outbox,
        polling=Polling(duties, channels, inbox, outbox),
        drafting=Drafting(duties, tickets, ask, parser),
        notices=Notices(duties, handoffs, channels, notify, f"{settings.public_url.rstrip('/')}/w/{entry.id}"),
        audit=audit,
        erasure=erasure,
        checkup=Checkup(probes),
    )


def _channels(specs: Mapping[str, ChannelSpec], parser: FileParser, clock: Clock) -> dict[str, Channel]:
    read_mail = partial(subject_and_body, parser)
    return UNCONNECTED | {
        name: Mailbox(spec, read_mail, clock) if isinstance(spec, MailboxSpec) else ZendeskChannel(spec, clock)
        for name, spec in specs.items()
    }


def _identity_provider(settings: Settings) -> IdentityProvider | None:
    issuer, secret = settings.oidc_issuer, settings.oidc_client_secret
    if issuer is None:
        if not settings.passwords:
            raise InvalidInputError("With GROUNDED_PASSWORDS=false nobody could sign in. Set GROUNDED_OIDC_ISSUER.")
        return None
    # Imported only where it is used, since it slows the start.
    from grounded.accounts.sessions.oidc import OidcProvider

    client = settings.oidc_client_id or "", secret.get_secret_value() if secret else None
    return OidcProvider(issuer, *client, settings.oidc_groups_claim, settings.oidc_scopes)


def _calibration(settings: Settings) -> str | None:
    try:
        return settings.calibration_file.read_text(encoding="utf-8-sig") if settings.calibration_file else None
    except (OSError, UnicodeError) as error:
        raise InvalidInputError(f"GROUNDED_CALIBRATION_FILE cannot be read: {error}") from error
