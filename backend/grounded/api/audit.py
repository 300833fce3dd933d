"""Reading, checking and exporting the audit trail."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from pydantic import Field

from grounded.api.access import Admin, Operator
from grounded.api.dependencies import WorkbenchDep
from grounded.domain.audit import AuditEvent, AuditFilter, ChainReport
from grounded.domain.values import Frozen, Page

MAX_PAGE = 1000

router = APIRouter(prefix="/api/audit", tags=["audit"])


class AuditQuery(AuditFilter):
    limit: int = Field(default=50, ge=1, le=MAX_PAGE)
    cursor: str | None = None


class AuditTypes(Frozen):
    items: list[str]


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


@router.get("")
def list_audit_events(
    query: Annotated[AuditQuery, Query()], workbench: WorkbenchDep, caller: Operator
) -> Page[AuditEvent]:
    """Newest first. An admin reads every event, and an operator their own."""
    return workbench.audit.events(caller, query, query.limit, query.cursor)


@router.get("/types")
def list_audit_types(workbench: WorkbenchDep, _: Operator) -> AuditTypes:
    """The types of event that the trail holds."""
    return AuditTypes(items=workbench.audit.types())


@router.get("/verify")
def verify_audit(workbench: WorkbenchDep, _: Admin, head: str | None = None) -> ChainReport:
    """Checks the whole chain, and that it still holds `head` if one is given."""
    return workbench.audit.verify(head)


@router.get("/export", response_class=JsonLines, status_code=200)
def export_audit(workbench: WorkbenchDep, caller: Admin) -> JsonLines:
    """One JSON object a line, oldest first."""
    lines = workbench.audit.export(caller)
    return JsonLines(lines, headers={"Content-Disposition": 'attachment; filename="audit.jsonl"'})
