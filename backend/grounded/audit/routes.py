"""Reading, checking and exporting the audit trail."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from pydantic import Field

from grounded.audit.trail import AuditTrail
from grounded.audit.types import AuditEvent, AuditFilter, ChainReport
from grounded.core.values import Frozen, Page
from grounded.platform.http.access import Admin, Operator
from grounded.platform.http.dependencies import Provided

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
    query: Annotated[AuditQuery, Query()], audit: Provided[AuditTrail], caller: Operator
) -> Page[AuditEvent]:
    """Newest first. An admin reads every event, and an operator their own."""
    return audit.events(caller, query, query.limit, query.cursor)


@router.get("/types")
def list_audit_types(audit: Provided[AuditTrail], _: Operator) -> AuditTypes:
    """The types of event that the trail holds."""
    return AuditTypes(items=audit.types())


@router.get("/verify")
def verify_audit(audit: Provided[AuditTrail], _: Admin, head: str | None = None) -> ChainReport:
    """Checks the whole chain, and that it still holds `head` if one is given."""
    return audit.verify(head)


@router.get("/export", response_class=JsonLines, status_code=200)
def export_audit(matching: Annotated[AuditFilter, Query()], audit: Provided[AuditTrail], caller: Admin) -> JsonLines:
    """The events that the same filters list, as one JSON object a line, oldest first."""
    lines = audit.export(caller, matching)
    return JsonLines(lines, headers={"Content-Disposition": 'attachment; filename="audit.jsonl"'})
