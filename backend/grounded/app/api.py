"""The routes, put together."""

from importlib.metadata import version

from fastapi import Depends, FastAPI
from starlette.types import Lifespan

from grounded.accounts import routes as accounts
from grounded.accounts.sessions import routes as sessions
from grounded.app import health, server_audit
from grounded.app.examples import add_examples
from grounded.app.workspaces import routes as workspaces
from grounded.approvals import routes as tools
from grounded.audit import routes as audit
from grounded.desk import routes as ask
from grounded.desk.conversations import routes as conversations
from grounded.desk.drafts import routes as drafts
from grounded.desk.feedback import routes as feedback
from grounded.desk.gaps import routes as reports
from grounded.desk.handoffs import routes as handoffs
from grounded.desk.suggestions import routes as suggestions
from grounded.desk.trial import routes as trials
from grounded.inbox import routes as inbox
from grounded.knowledge import routes as documents
from grounded.knowledge.search import routes as search
from grounded.messages import routes as tickets
from grounded.platform.http.dependencies import require_whole_characters
from grounded.platform.http.errors import DOCUMENTED_ERRORS, handle_errors
from grounded.replies import routes as replies
from grounded.replies.claims import routes as claims

# FastAPI prepares a module's routes when a request first passes them, so `health` does not wait for the rest.
ROUTES = (
    *(health, search, ask, claims, documents, tools, tickets, conversations, replies, handoffs, feedback, reports),
    *(drafts, inbox, suggestions, trials, audit, server_audit, sessions, accounts, workspaces),
)


def create_app(lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """The routes expect the `app.state` that `grounded.app.serve` sets."""
    app = FastAPI(
        title="Grounded Support",
        version=version("grounded-support"),
        summary="Answers from your own documents, or a hand-off that says why not.",
        description="Where a server has several workspaces, the header `X-Workspace` names the one to work in.",
        lifespan=lifespan,
        # FastAPI's own pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(require_whole_characters)],
        responses=DOCUMENTED_ERRORS,
        generate_unique_id_function=lambda route: route.name,
    )
    handle_errors(app)
    for module in ROUTES:
        app.include_router(module.router)
    add_examples(app)
    return app
