"""From a mail, a chat or a form to the things that it asks."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.messages.followups import MEASURES, is_fragment, spelled_out, standalone, with_history
    from grounded.messages.intent import addresses_a_model, is_destructive, is_instruction
    from grounded.messages.language import is_english
    from grounded.messages.message import split_sentences
    from grounded.messages.requests import asks, find_requests, points_back
    from grounded.messages.types import Request, Sentence, SentenceRole
else:
    __getattr__ = on_first_use(__name__)
