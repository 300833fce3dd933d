"""From a mail, a chat or a form to the things that it asks."""

from typing import TYPE_CHECKING

from grounded.core.exports import on_first_use

if TYPE_CHECKING:
    from grounded.messages.clauses import CODE, LABELS, LEANS, NEED, SAME_NEED_BIAS, STARTS, Label, shown, words_in
    from grounded.messages.form import lines_by_form
    from grounded.messages.language import is_english
    from grounded.messages.lite import BUCKETS, features_of, is_planted
    from grounded.messages.reading import SHIPPED_ROLES, Messages
    from grounded.messages.types import Message, Request, Sentence, SentenceRole
else:
    __getattr__ = on_first_use(__name__)
