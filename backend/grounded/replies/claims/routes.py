"""The claim check, for other programs."""

from fastapi import APIRouter
from pydantic import Field

from grounded.core.values import Frozen
from grounded.platform.http.access import Viewer
from grounded.platform.http.dependencies import Provided
from grounded.platform.queue import QuestionQueue
from grounded.replies.claims.checker import ClaimChecker
from grounded.replies.types import MAX_CLAIM_CHARACTERS, MAX_EVIDENCE_CHARACTERS, Verification

router = APIRouter(prefix="/api", tags=["questions"])


class VerifyBody(Frozen):
    claim: str = Field(max_length=MAX_CLAIM_CHARACTERS, pattern=r"\S")
    evidence: str = Field(max_length=MAX_EVIDENCE_CHARACTERS)
    question: str = Field(default="", max_length=MAX_CLAIM_CHARACTERS)
    """What the claim replies to. It gives a "Yes" or a "No" its meaning."""


@router.post("/verify")
async def verify_claim(
    body: VerifyBody, queue: Provided[QuestionQueue], claims: Provided[ClaimChecker], _: Viewer
) -> Verification:
    """Whether the evidence supports the claim, by the check that a model's wording must pass."""
    return await queue.run(lambda: claims.verify(body.claim, body.evidence, body.question))
