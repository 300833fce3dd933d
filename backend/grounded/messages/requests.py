"""Finds the things that a message asks, so that each gets a verdict of its own."""

import re

from grounded.core.english.words import subject_words
from grounded.messages.intent import is_destructive, is_instruction
from grounded.messages.message import Message, read_message
from grounded.messages.types import Request

MAX_REQUESTS = 12
"""Any more are judged together as the last one, so none is dropped and a long message stays quick."""
STORY_SENTENCES = 4
LOG_LINES = 2
LOG_LINE_CHARACTERS = 160

_WH = r"(?:how|what|when|where|which|who|why)"
_VERB_FIRST = (
    r"(?:(?:can|could|will|would|should|must|may|is|are|was|does|did) "
    r"(?:i|we|you|it|they|there|the|this|that|my|our|your|an?|any)|(?:do|have|am) (?:i|we|you|they|any))"
)
# "What worries me is" and "When I did" open statements.
_NO_PRONOUN = r"(?!(?:i|we|me|us|you|it|they)\b)\w+"
_WH_QUESTION = rf"{_WH}(?:'?s| (?:{_NO_PRONOUN} ){{0,2}}(?:to|do|does|did|is|are|can|could|should|will|would))"
_LEAD_IN = re.compile(
    r"(?:(?:and|also|plus|so|but|oh|separately|secondly|second|first|firstly|finally|lastly|btw|by the way)\b[,:]? "
    r"|(?:\w+ ){1,2}(?:things?|questions?)[:,] )+",
    re.IGNORECASE,
)
_ASKS = re.compile(
    rf"[?？]\W*$|^(?:{_WH_QUESTION}|{_VERB_FIRST})\b|^(?:please|kindly) (?!find|see|note)"
    r"|^(?:tell|show|send) (?:me|us)\b|^explain\b|\b(?:like|need|want|love) to (?:know|understand|find out)\b"
    rf"|\blet (?:me|us) know (?:{_WH}|whether)\b|\bwondering\b",
    re.IGNORECASE,
)
_ALSO_WANTS = re.compile(r"\b(?:i|we)(?:'d| would)? also (?:need|want|like)\b|^also,? (?:i|we)\b", re.IGNORECASE)
_NEXT_REQUEST = re.compile(
    rf"(?:[,;]? (?:and also|and|but|also|plus)|;),? (?=(?:{_WH}|whether|{_VERB_FIRST})\b)"
    r"|[,;] (?:and also|and|also) (?=(?:is|are|does|do|can|will)\b)"
    r"|,? (?:and|then|and then) (?=please )",
    re.IGNORECASE,
)
_QUESTION_WITHIN = re.compile(rf"\b(?:{_WH_QUESTION}|{_VERB_FIRST})\b", re.IGNORECASE)
_STORY_START = re.compile(r"(?:i|we|my|our|it|the)\b(?!(?:'d)? (?:want|need|like|would))", re.IGNORECASE)
_TRAILING_QUESTION = re.compile(
    rf"(?:[,:;>]| and) ?((?:tell me {_WH}|{_WH_QUESTION}|{_VERB_FIRST})\b.*)", re.IGNORECASE
)
_COURTESY = re.compile(
    r"^(?:thanks|thank you|many thanks|(?:i )?hope (?:you|this|all)|how are you|how's it going|any help|(?:i )?look"
    r"(?:ing)? forward|sorry (?:to|for)|please (?:let me know if|get back|reply|respond))\b[^?]*$|^how are you\b",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"\b(?:it|they|them|these|those|such|this(?! \w)|that(?! \w)|(?:is|does|do|for|why) (?:this|that))\b", re.IGNORECASE
)
_EMPTY_IT = re.compile(r"\b(?:is it (?:possible|ok|okay|safe|true)|does it (?:take|cost) to)\b", re.IGNORECASE)


def find_requests(message: str) -> list[Request]:
    """Never empty: a message in which nothing reads as a question is one request."""
    read = read_message(message)
    sentences = [sentence for sentence in read.sentences if not _COURTESY.match(sentence)]
    honest = list(filter(None, map(_without_instruction, sentences)))
    if asks(read.subject) and not any(asks(sentence) and subject_words(sentence) for sentence in honest):
        honest = [read.subject, *honest]
    requests = _requests_among(honest, _background(read))
    if not requests:
        stated = " ".join(sentences) or read.subject or _log_excerpt(read) or message.strip()
        return [Request(text=stated, context=_background(read) if sentences else "")]
    requests = list({request.text.casefold(): request for request in requests}.values())
    if len(requests) > MAX_REQUESTS:
        rest = " ".join(request.text for request in requests[MAX_REQUESTS - 1 :])
        requests[MAX_REQUESTS - 1 :] = [Request(text=rest)]
    return requests


def points_back(text: str) -> bool:
    """Whether a pronoun in it stands for something said earlier."""
    return bool(_POINTS_BACK.search(_EMPTY_IT.sub("", text)))


def asks(sentence: str) -> bool:
    return bool(_ASKS.search(_without_lead_in(sentence)) or _ALSO_WANTS.search(sentence)) or is_destructive(sentence)


def _asks_anywhere(clause: str) -> bool:
    """A story asks nothing, so "It crashed and how do I restart it?" is one request."""
    return asks(clause) or bool(_QUESTION_WITHIN.search(clause)) or not _STORY_START.match(clause)


def _without_instruction(sentence: str) -> str:
    """What remains of a sentence that dictates: the question that it ends in, if any."""
    if not is_instruction(sentence):
        return sentence
    question = _TRAILING_QUESTION.search(sentence)
    return question[1] if question and not is_instruction(question[1]) else ""


def _without_lead_in(sentence: str) -> str:
    lead_in = _LEAD_IN.match(sentence)
    return sentence[lead_in.end() :] if lead_in else sentence


def _clauses(sentence: str) -> list[str]:
    """Splits a sentence where it turns to another request. A tail such as "and how much?" stays where it is."""
    rest = _without_lead_in(sentence)
    clauses = []
    for joint in reversed(list(_NEXT_REQUEST.finditer(rest))):
        before, after = rest[: joint.start()], rest[joint.end() :]
        if subject_words(after) and _asks_anywhere(before):
            clauses.append(after)
            rest = before
    # A clause is quoted back to the customer, so one that was cut from a sentence starts like one.
    return [
        clause if sentence.startswith(clause) or not clause.split()[0].isalpha() else clause[0].upper() + clause[1:]
        for clause in filter(None, [rest, *reversed(clauses)])
    ]


def _requests_among(sentences: list[str], background: str) -> list[Request]:
    requests: list[Request] = []
    story: list[str] = []
    for sentence in sentences:
        if not asks(sentence):
            story.append(sentence)
            continue
        for clause in _clauses(sentence):
            if subject_words(clause):
                earlier = requests[-1].text if requests and not story and points_back(clause) else ""
                context = _joined("" if requests else background, earlier, *story[-STORY_SENTENCES:])
                requests.append(Request(text=clause, context=context))
            elif story:
                # "What should I try?" asks about whatever was just described.
                context = _joined(background, *story[-STORY_SENTENCES:-2])
                requests.append(Request(text=_joined(*story[-2:], clause), context=context))
            elif requests:
                requests[-1] = Request(text=_joined(requests[-1].text, clause), context=requests[-1].context)
            story = []
    if requests and story:
        requests[-1] = Request(text=requests[-1].text, context=_joined(requests[-1].context, *story[:STORY_SENTENCES]))
    return requests


def _background(message: Message) -> str:
    return _joined(message.subject, _log_excerpt(message))


def _log_excerpt(message: Message) -> str:
    failures = [line for line in message.log if re.search(r"error|exception|fatal|fail", line, re.IGNORECASE)]
    return _joined(*(line[:LOG_LINE_CHARACTERS] for line in (failures or message.log)[-LOG_LINES:]))


def _joined(*parts: str) -> str:
    return " ".join(part for part in parts if part)
