"""The built workbench and the API's documentation, all served from this host."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.responses import FileResponse

from grounded.core.errors import NotFoundError

NOT_BUILT = "The workbench has not been built. Install Node.js 20 or later and run ./run-demo.sh again."
# On Windows, Python takes these from the registry, where another program may have made a script plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


def serve_pages(app: FastAPI, folder: Path) -> None:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    def page(name: str) -> FileResponse:
        if not (folder / name).is_file():
            raise NotFoundError(NOT_BUILT)
        return FileResponse(folder / name, headers={"Cache-Control": "no-cache"})

    @app.get("/", include_in_schema=False)
    async def workbench_page() -> FileResponse:
        return page("index.html")

    @app.get("/docs", include_in_schema=False)
    async def api_page() -> FileResponse:
        return page("swagger/index.html")

    if (folder / "index.html").is_file():
        pages = APIRouter(dependencies=[Depends(_outside_api)])
        pages.frontend("/", directory=folder, fallback="index.html")
        app.include_router(pages)


async def _outside_api(request: Request) -> None:
    """The workbench's page stands in for any unknown path, but a program that calls the API must get a 404."""
    if request.url.path.startswith("/api/"):
        raise NotFoundError("There is no such route. /docs lists them.")
