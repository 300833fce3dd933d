"""The audit trail, and erasure."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.audit.erasure import Erasure
    from grounded.audit.trail import AuditTrail
    from grounded.audit.types import SUGGESTIONS_CLEARED, TRIAL_DELETED
else:
    __getattr__ = on_first_use(__name__)
