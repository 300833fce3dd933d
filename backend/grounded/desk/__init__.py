"""An operator's work: asking, conversations, hand-offs, feedback and gaps."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.desk.types import Answer
else:
    __getattr__ = on_first_use(__name__)
