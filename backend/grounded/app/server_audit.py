"""The server's own audit trail, read in the same ways as a workspace's."""

from typing import Annotated

from fastapi import APIRouter, Query

from grounded.audit import routes as audit
from grounded.audit.server_trail import ServerTrail
from grounded.audit.types import AuditEvent, AuditFilter, ChainReport
from grounded.core.values import Page
from grounded.platform.http.access import ServerAdmin
from grounded.platform.http.dependencies import Provided

router = APIRouter(prefix="/api/server/audit", tags=["audit"])


@router.get("")
def list_server_events(
    query: Annotated[audit.AuditQuery, Query()], trail: Provided[ServerTrail], caller: ServerAdmin
) -> Page[AuditEvent]:
    """Sign-ins, and changes to accounts and workspaces, newest first. For an admin of the whole server."""
    return audit.list_audit_events(query, trail, caller)


@router.get("/types")
def list_server_event_types(trail: Provided[ServerTrail], caller: ServerAdmin) -> audit.AuditTypes:
    return audit.list_audit_types(trail, caller)


@router.get("/verify")
def verify_server_audit(trail: Provided[ServerTrail], _: ServerAdmin, head: str | None = None) -> ChainReport:
    return trail.verify(head)


@router.get("/export", response_class=audit.JsonLines, status_code=200)
def export_server_audit(
    matching: Annotated[AuditFilter, Query()], trail: Provided[ServerTrail], caller: ServerAdmin
) -> audit.JsonLines:
    return audit.export_audit(matching, trail, caller)
