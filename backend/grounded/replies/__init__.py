"""The reply to a customer: the draft, its wording, the claim check and speech."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.replies.claims.checker import ClaimChecker
    from grounded.replies.parts import Parts, answering, extended, merged, placed, rewritten, text_of, without
    from grounded.replies.replies import Replies
    from grounded.replies.saved import framed
    from grounded.replies.speech import MOST_TITLES_NAMED, spoken
    from grounded.replies.topics import topic_of
    from grounded.replies.types import (
        MAX_REPLY_CHARACTERS,
        DraftPart,
        Token,
        Wording,
        WrittenAnswer,
        WrittenQuestion,
        WrittenReply,
    )
    from grounded.replies.wording.prompt import INSTRUCTION, prompt_for
    from grounded.replies.wording.review import Reviewer
    from grounded.replies.wording.shown import ShownAnswer
    from grounded.replies.wording.stream import Splitter
    from grounded.replies.wording.writer import Writer, answered_parts
else:
    __getattr__ = on_first_use(__name__)
