"""Trials on past tickets, and the threshold that they support."""

from typing import Annotated

from fastapi import APIRouter, Path, Query
from fastapi.responses import HTMLResponse

from grounded.core.values import Frozen, Page
from grounded.desk.history.routes import UploadedExports
from grounded.desk.trial.report import page_of
from grounded.desk.trial.trials import LARGEST_DRAW, USUAL_DRAW, Trials
from grounded.desk.trial.types import Rating, StartedTrial, ThresholdState, Trial, TrialReport, TrialTicket
from grounded.platform.http.access import Admin, Operator
from grounded.platform.http.dependencies import Limit, Provided

router = APIRouter(prefix="/api", tags=["trials"])


class NewRating(Frozen):
    rating: Rating


class SupportingTrial(Frozen):
    trial_id: str


@router.post("/trials")
def start_trial(
    exports: UploadedExports,
    trials: Provided[Trials],
    caller: Operator,
    most: Annotated[int, Query(ge=1, le=LARGEST_DRAW, description="How many tickets to draw.")] = USUAL_DRAW,
) -> StartedTrial:
    """Takes past tickets as CSV, XLSX, JSON or mbox, and drafts for them in the background. Nothing is sent."""
    return trials.start(exports, most, caller)


@router.get("/trials")
def list_trials(trials: Provided[Trials], _: Operator) -> Page[Trial]:
    """The latest hundred."""
    return Page(items=trials.store.newest())


@router.get("/trials/{trial_id}")
def get_trial_report(trial_id: str, trials: Provided[Trials], _: Operator) -> TrialReport:
    """Its progress, and the figures of the tickets that have been run."""
    return trials.report(trial_id)


@router.get("/trials/{trial_id}/report.html", response_class=HTMLResponse)
def get_trial_page(trial_id: str, trials: Provided[Trials], _: Operator) -> HTMLResponse:
    """The report as one page to save. It holds no ticket and no draft."""
    headers = {"Content-Disposition": 'attachment; filename="trial.html"'}
    return HTMLResponse(page_of(trials.report(trial_id)), headers=headers)


@router.get("/trials/{trial_id}/tickets")
def list_trial_tickets(
    trial_id: str,
    trials: Provided[Trials],
    _: Operator,
    changed: Annotated[bool, Query(description="Only those whose draft differs from the last run’s.")] = False,
    limit: Limit = 50,
    cursor: Annotated[str, Query(pattern=r"^[0-9]{1,9}$")] = "0",
) -> Page[TrialTicket]:
    """In the random order in which they are to be rated."""
    return trials.tickets(trial_id, changed=changed, limit=limit, after=int(cursor))


@router.put("/trials/{trial_id}/tickets/{position}/rating", status_code=204)
def rate_trial_ticket(
    trial_id: str,
    position: Annotated[int, Path(ge=1, le=LARGEST_DRAW)],
    new: NewRating,
    trials: Provided[Trials],
    caller: Operator,
) -> None:
    trials.rate(trial_id, position, new.rating, caller)


@router.post("/trials/{trial_id}/cancel")
def cancel_trial(trial_id: str, trials: Provided[Trials], caller: Operator) -> Trial:
    """The tickets that have been run stay, and are still a random draw."""
    return trials.cancel(trial_id, caller)


@router.post("/trials/{trial_id}/again")
def run_trial_again(trial_id: str, trials: Provided[Trials], caller: Operator) -> Trial:
    """A new trial of the same tickets. A draft that has not changed keeps its rating."""
    return trials.run_again(trial_id, caller)


@router.delete("/trials/{trial_id}", status_code=204)
def delete_trial(trial_id: str, trials: Provided[Trials], caller: Operator) -> None:
    trials.delete(trial_id, caller)


@router.get("/threshold")
def get_threshold(trials: Provided[Trials], _: Operator) -> ThresholdState:
    return ThresholdState(applied=trials.store.threshold())


@router.put("/threshold")
def apply_threshold(supporting: SupportingTrial, trials: Provided[Trials], caller: Admin) -> ThresholdState:
    """Puts the threshold that the trial's ratings support in force."""
    return ThresholdState(applied=trials.apply_threshold(supporting.trial_id, caller))


@router.delete("/threshold", status_code=204)
def revert_threshold(trials: Provided[Trials], caller: Admin) -> None:
    """Goes back to the threshold of the settings."""
    trials.revert_threshold(caller)
