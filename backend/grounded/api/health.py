"""Whether questions can be asked, and what is wrong if anything is."""

from fastapi import APIRouter

from grounded.api.access import Visitor
from grounded.api.dependencies import WorkbenchDep
from grounded.domain.health import Health

router = APIRouter(tags=["health"])


@router.get("/health")
async def health(workbench: WorkbenchDep, visitor: Visitor) -> Health:
    """Once there are accounts, only a known caller is told the dependencies."""
    report = await workbench.checkup.health()
    return report if visitor else Health(status=report.status, dependencies={})
