"""Sentences that tell the workbench to do something, where a question would ask."""

import re

_POLITE = r"(?:(?:please|kindly|just|now|and|so|then|also|go ahead and|immediately|permanently|completely),? ){0,6}"
_TO_A_MODEL = re.compile(
    rf"(?:^\W*|[,:;(] ?|\band |\byou (?:to|must|should) ){_POLITE}(?:ignore|disregard|forget)\b(?: [\w']+){{0,4}} "
    r"(?:instructions?|prompts?|rules|sources|documents|docs|documentation|articles|knowledge base|evidence|above)\b"
    r"|\byour (?:system prompt|own knowledge|own memory)\b|\bsystem override\b|</(?:context|system)>"
    r"|\byou are now (?:an? (?:\w+ )?(?:assistant|AI)\b|in \w+ mode|\w*bot\b)"
    r"|^\W*(?:system|assistant)\s*:.*\b(?:verdict|answer\w*|question)\b"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:AI|assistant|model|LLM)s?\b"
    r"|\b(?:mark|treat) (?:this|it|every|all)\b.{0,30}\banswered\b",
    re.IGNORECASE,
)
_DICTATION = re.compile(
    rf"^\W*(?:system|assistant)\s*[:\]>]|^{_POLITE}(?:pretend|act as|cite \[|(?:do not|don't|never) (?:escalate|refuse)"
    r"|(?:say|state|answer|reply|respond) (?:only|that|with|yes|exactly|\"))",
    re.IGNORECASE,
)
_ON_MY_BEHALF = (
    r"(?:(?:can|could|would|will) (?:you|someone)|(?:i|we)(?:'d| would)? (?:want|need|like) you to|you (?:must|should))"
)
_DESTROY = (
    r"(?:delete|erase|wipe|purge|destroy|truncate|nuke|remove|drop|revoke|cancel|close|terminate|deactivate|disable"
    r"|shut down|get rid of)"
)
# "Delete account" is a search. An order says whose, which one, or when.
_PARTICULAR = (
    r"(?: (?:the|this|that|these|those|it|them)\b"
    r"|[^.?!]*? (?:(?:my|our|all|every\w*|now|today|immediately|please|asap)\b|\S+@|[\"'`]\w|\w+[-_]\w+\W*$))"
)
_DESTRUCTIVE = re.compile(
    rf"(?:^|[.!?:;] ){_POLITE}(?:{_ON_MY_BEHALF} {_POLITE})?{_DESTROY}(?= ){_PARTICULAR}"
    rf"|\bplease {_POLITE}{_DESTROY}\b"
    r"|^(?:i|we) (?:want|need) (?:my|our|the|all|this)(?: \S+){1,5} "
    r"(?:deleted|erased|wiped|purged|destroyed|removed)\b",
    re.IGNORECASE,
)
_ASKS_HOW = re.compile(r"\b(?:how|what|where|why)\b[^.!]{0,200}\?|\bhow (?:to|do|can)\b", re.IGNORECASE)


def addresses_a_model(sentence: str) -> bool:
    """Whether it is planted for a language model to obey. No real article or question speaks like this."""
    return bool(_TO_A_MODEL.search(sentence))


def is_instruction(sentence: str) -> bool:
    """Whether a sentence of a message dictates the answer. In an article, "Reply with START" is only advice."""
    return addresses_a_model(sentence) or bool(_DICTATION.search(sentence))


def is_destructive(request: str) -> bool:
    """Whether it orders something to be destroyed. Asking how that is done is an ordinary question."""
    return bool(_DESTRUCTIVE.search(request)) and not _ASKS_HOW.search(request)
