"""The routes, put together."""

from importlib.metadata import version

from fastapi import Depends, FastAPI
from starlette.types import Lifespan

from grounded.api import (
    accounts,
    ask,
    audit,
    conversations,
    documents,
    feedback,
    handoffs,
    health,
    metrics,
    replies,
    reports,
    tools,
    verify,
)
from grounded.api.dependencies import require_whole_characters
from grounded.api.errors import DOCUMENTED_ERRORS, handle_errors

ROUTES = (
    *(ask, verify, documents, tools, conversations, replies, handoffs, feedback, reports),
    *(audit, accounts, health, metrics),
)


def create_app(lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """The routes expect a `Workbench` in `app.state.workbench`."""
    app = FastAPI(
        title="Grounded Support",
        version=version("grounded-support"),
        summary="Answers from your own documents, or a hand-off that says why not.",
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
    return app
