"""Documents, their sources, and the jobs that load them."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response, UploadFile

from grounded.core.errors import ConflictError, TooLargeError
from grounded.core.values import Frozen, Page
from grounded.knowledge.library.library import Library
from grounded.knowledge.library.types import Job
from grounded.knowledge.types import (
    LARGEST_FILE,
    MOST_UPLOADS,
    Document,
    DocumentFilter,
    DocumentPage,
    DocumentStatus,
    DocumentWithText,
    IngestReport,
    Source,
    SourceSummary,
    Transcription,
)
from grounded.platform.http.access import Admin, Viewer
from grounded.platform.http.dependencies import Provided

router = APIRouter(prefix="/api", tags=["documents"])

_MARK_TOP = {"description": "Where the mark starts, as a share of the page's height.", "schema": {"type": "number"}}
_PICTURE: dict[str, Any] = {"content": {"image/png": {}}, "headers": {"X-Mark-Top": _MARK_TOP}}
_Offset = Annotated[int, Query(ge=0, description="An offset in the document's text, as in a citation.")]


class SourceChange(Frozen):
    internal: bool


@router.post("/ingest")
def load_samples(library: Provided[Library], caller: Admin) -> IngestReport:
    """Loads the sample documents."""
    return library.load_samples(caller)


@router.post("/upload")
def upload_documents(
    library: Provided[Library],
    caller: Admin,
    file: list[UploadFile],
    internal: Annotated[bool | None, Query(description="Left out, a replaced file keeps its mark.")] = None,
) -> IngestReport:
    """Replies once the files can be searched. A file replaces the upload of the same name."""
    if len(file) > MOST_UPLOADS:
        raise TooLargeError(f"One upload holds at most {MOST_UPLOADS} files. Send the rest apart, or in a zip.")
    files = {part.filename or "": part.file.read(LARGEST_FILE + 1) for part in file}
    return library.upload_marked(files, caller, internal)


@router.get("/documents")
def list_documents(
    library: Provided[Library],
    _: Viewer,
    q: Annotated[str, Query(max_length=200, description="Words of the filename or the title.")] = "",
    source: Annotated[str | None, Query(description="A source's id.")] = None,
    status: DocumentStatus | None = None,
    problems: Annotated[bool, Query(description="Only documents that have a message.")] = False,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 100,
    cursor: str | None = None,
) -> DocumentPage:
    wanted = DocumentFilter(words=q, source_id=source, status=status, problems=problems)
    return library.documents(wanted, limit=limit, cursor=cursor)


@router.get("/documents/{document_id}")
def get_document(library: Provided[Library], _: Viewer, document_id: str) -> DocumentWithText:
    return library.document(document_id)


@router.get("/documents/{document_id}/reading")
def get_reading(library: Provided[Library], _: Viewer, document_id: str) -> Transcription:
    """What was left out of the document's text, and where its pages begin."""
    return library.reading(document_id)


@router.get("/documents/{document_id}/pages/{number}", response_class=Response, responses={200: _PICTURE})
def get_page(
    library: Provided[Library], _: Viewer, document_id: str, number: int, start: _Offset = 0, end: _Offset = 0
) -> Response:
    """A page of a PDF or a scan, with the quote from `start` to `end` marked on it."""
    page = library.marked_page(document_id, number, start, end)
    headers = {} if page.mark_top is None else {"X-Mark-Top": f"{page.mark_top:.3f}"}
    return Response(page.png, headers=headers, media_type="image/png")


@router.patch("/documents/{document_id}")
def mark_document(library: Provided[Library], caller: Admin, document_id: str, change: SourceChange) -> Document:
    """Marks an upload as internal, or lifts the mark. The document gets another id."""
    return library.marked(document_id, caller, internal=change.internal)


@router.delete("/documents/{document_id}", status_code=204)
def delete_document(library: Provided[Library], caller: Admin, document_id: str) -> None:
    """A file that is still in its folder comes back with the next sync."""
    library.delete(document_id, caller)


@router.get("/sources")
def list_sources(library: Provided[Library], _: Viewer) -> Page[SourceSummary]:
    return Page(items=library.sources())


@router.patch("/sources/{source_id}")
def change_source(library: Provided[Library], caller: Admin, source_id: str, change: SourceChange) -> Source:
    """Marks a folder or a site as internal, or lifts the mark."""
    source = library.source(source_id)
    if source.kind not in ("folder", "site"):
        raise ConflictError("Only a folder or a site can be marked. An upload has a mark of its own.")
    return library.configured(source, caller, internal=change.internal)


@router.post("/sources/{source_id}/sync")
def sync_source(library: Provided[Library], caller: Admin, source_id: str) -> IngestReport:
    """Syncs a folder that `grounded ingest` added."""
    source = library.source(source_id)
    if source.kind != "folder":
        raise ConflictError("Only a folder can be synced from here. Read a site again with `grounded ingest URL`.")
    return library.sync(source, caller)


@router.delete("/sources/{source_id}", status_code=204)
def remove_source(library: Provided[Library], caller: Admin, source_id: str) -> None:
    """Removes a source and its documents. The files themselves are not touched."""
    library.remove_source(source_id, caller)


@router.get("/jobs")
def list_jobs(library: Provided[Library], _: Viewer) -> Page[Job]:
    """The ingests that are under way, in any process."""
    return Page(items=library.jobs.running())


@router.post("/jobs/{job_id}/cancel", status_code=204)
def cancel_job(library: Provided[Library], _: Admin, job_id: str) -> None:
    """The files that are finished stay."""
    library.jobs.cancel(job_id)
