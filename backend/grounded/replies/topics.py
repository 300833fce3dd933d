"""The customer's own words for a request, as a reply may repeat them."""

import re

from grounded.core.excerpts import excerpt
from grounded.messages import SentenceRole
from grounded.verdict import Decision

_ITEM_MARK = re.compile(r"^(?:\d{1,2}[.)]|[-*•])\s+")


def topic_of(decision: Decision, request: str) -> str:
    """A request runs together every sentence that states it, the subject too. Its questions say it best."""
    text, whole = decision.masked_question or decision.question, " ".join(request.split())
    asking = (text[each.start : each.end] for each in decision.sentences if each.role is SentenceRole.REQUEST)
    stating, rest = [], f"{whole} "
    for sentence in (" ".join(each.split()) for each in asking):
        if rest.casefold().startswith(f"{sentence} ".casefold()):
            stating.append(sentence)
            rest = rest[len(sentence) + 1 :]
    # What an operator has reworded is no longer made of the message's sentences.
    if rest:
        return excerpt(request)
    chosen = [each for each in stating if each.endswith("?")] or [max(stating, key=len)]
    return excerpt(" ".join(_ITEM_MARK.sub("", each) for each in chosen).rstrip(",;"))
