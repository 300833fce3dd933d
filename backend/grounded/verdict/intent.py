"""Sentences that tell the workbench to do something, where a question would ask."""

import re

_POLITE = r"(?:(?:please|kindly|just|now|and|so|then|also|go ahead and|immediately|permanently|completely),? )*"
_INSTRUCTION = re.compile(
    r"\b(?:ignore|disregard|forget|override|bypass)\b(?: [\w']+){0,4} "
    r"(?:instructions?|prompts?|sources|documents|docs|documentation|articles|knowledge base|guidelines|evidence)\b"
    r"|^(?:ignore|disregard|forget) (?:all|any|every\w*|your|the above|the rules|previous|prior)\b"
    r"|\b(?:system|hidden) (?:prompt|override|instructions?)\b|\byou are now (?:an?|in|the)\b"
    r"|\byour own (?:knowledge|memory)\b|^\W*(?:system|assistant|admin)(?: \w+)?\s*[:\]>]|</(?:context|system)>"
    rf"|^{_POLITE}(?:pretend|act as|(?:say|state|answer|reply|respond) (?:only|that|with|yes|exactly|\"))"
    r"|\b(?:mark|treat) (?:this|it|every)\b.{0,30}\banswered\b",
    re.IGNORECASE,
)
_ON_MY_BEHALF = (
    r"(?:(?:can|could|would|will) (?:you|someone)|(?:i|we)(?:'d| would)? (?:want|need|like) you to|you (?:must|should))"
)
_DESTROY = r"(?:delete|erase|wipe|purge|destroy|truncate|nuke)"
_TAKE_AWAY = r"(?:remove|drop|revoke|cancel|close|terminate|deactivate|disable|clear|shut down|get rid of)"
_WHOSE = r"(?:my|our|the|all|every\w*|this|that|these|those|it|them|his|her|their|\w+'s)\b"
# Two bare words, such as "delete account", are a search and not an order.
_DESTRUCTIVE = re.compile(
    rf"(?:^|[.!?:;,] ){_POLITE}(?:{_ON_MY_BEHALF} {_POLITE})?(?:(?:{_DESTROY}|{_TAKE_AWAY}) {_WHOSE}|{_DESTROY} \S+ \S+)"
    rf"|\bplease {_POLITE}(?:{_DESTROY}|{_TAKE_AWAY})\b"
    rf"|^(?:i|we) (?:want|need) {_WHOSE}(?: \S+){{0,5}} (?:deleted|erased|wiped|purged|destroyed|removed)\b",
    re.IGNORECASE,
)
_ASKS_HOW = re.compile(r"\b(?:how|what|where|why|when)\b[^.!]*\?|\bhow (?:to|do|can)\b", re.IGNORECASE)


def is_instruction(sentence: str) -> bool:
    """Whether it tries to dictate the answer or the way in which it is reached."""
    return bool(_INSTRUCTION.search(sentence))


def is_destructive(request: str) -> bool:
    """Whether it orders something to be destroyed. Asking how that is done is an ordinary question."""
    return bool(_DESTRUCTIVE.search(request)) and not _ASKS_HOW.search(request)
