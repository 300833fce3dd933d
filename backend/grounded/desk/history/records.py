"""Tickets and macros in the JSON of Zendesk, Freshdesk and Help Scout."""

import io
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grounded.core.errors import InvalidInputError
from grounded.desk.history.columns import Columns, folded
from grounded.desk.history.types import BrokenRow, ColumnChoice, PastTicket, Record

Fields = Mapping[str, Any]

THREADS = ("comments", "conversations", "notes", "threads", "embedded threads", "messages", "replies")
POST_TEXTS = ("plain body", "body text", "body", "html body", "body html", "text")
LISTS = ("tickets", "conversations", "macros", "canned responses", "saved replies", "results", "items", "data")
WRAPPERS = ("ticket", "helpdesk ticket", "conversation", "macro", "embedded")
IN_COPY = ("email cc ids", "collaborator ids")
NOT_SENT = frozenset({"note", "lineitem", "forwardparent", "forwardchild", "draft", "hidden"})


def records_in_json(text: str, choice: ColumnChoice) -> Iterator[Record]:
    """One document, or one on each line, as in Zendesk's full export."""
    for place, document in _documents(text):
        if isinstance(document, ValueError | RecursionError):
            yield BrokenRow(place=place, cause="It is not valid JSON.")
            continue
        listed = list(_listed(document))
        for number, item in enumerate(listed, start=1):
            yield record_of(item, place if place and len(listed) == 1 else f"{place} Record {number}".strip(), choice)


def record_of(item: object, place: str, choice: ColumnChoice) -> Record:
    try:
        if not isinstance(item, dict):
            raise InvalidInputError("It is not a JSON object.")
        return _ticket(_fields(item), choice)
    except InvalidInputError as error:
        return BrokenRow(place=place, cause=str(error))


def is_private(post: Fields) -> bool:
    said = {name: str(value).strip().casefold() for name, value in post.items() if not isinstance(value, list)}
    return (
        any(said.get(name) in ("false", "no", "0") for name in ("public", "is public"))
        or any(said.get(name) in ("true", "yes", "1") for name in ("private", "is private", "internal"))
        or any(said.get(name) in NOT_SENT for name in ("type", "state"))
    )


def _documents(text: str) -> list[tuple[str, object]]:
    whole = _parsed(text)
    if not isinstance(whole, ValueError | RecursionError):
        return [("", whole)]
    numbered = enumerate(io.StringIO(text, newline=None), start=1)
    lines = ((number, line.strip().removesuffix(",")) for number, line in numbered)
    documents = [(f"Line {number}", _parsed(line)) for number, line in lines if line not in ("", "[", "]")]
    if 2 * sum(isinstance(document, dict) for _, document in documents) < len(documents) or not documents:
        raise InvalidInputError(f"It is not valid JSON, and may be cut off: {whole}.")
    return documents


def _parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return error


def _listed(document: object) -> Iterator[object]:
    if isinstance(document, list):
        for item in document:
            yield from _listed(item) if isinstance(item, dict) else [item]
        return
    fields = {folded(name): value for name, value in document.items()} if isinstance(document, dict) else {}
    inner = [fields[name] for name in (*LISTS, *WRAPPERS) if isinstance(fields.get(name), list | dict)]
    # A ticket has lists too, such as Freshdesk's `conversations`.
    yield from _listed(inner[0]) if inner and not {"id", "subject", "description"} & fields.keys() else [document]


def _fields(item: Mapping[str, Any]) -> Fields:
    """With folded names, and each inner object's fields named after it: "requester name"."""
    fields = {folded(name): value for name, value in item.items()}
    inner = {
        f"{name} {folded(part)}": each
        for name, value in fields.items()
        if isinstance(value, dict)
        for part, each in value.items()
    }
    return {name: value for name, value in (inner | fields).items() if not isinstance(value, dict | None)}


def _texts(fields: Fields) -> dict[str, str]:
    return {name: str(value) for name, value in fields.items() if not isinstance(value, list)}


def _objects(values: object) -> list[Fields]:
    return [_fields(each) for each in values if isinstance(each, dict)] if isinstance(values, list) else []


def _ticket(fields: Fields, choice: ColumnChoice) -> PastTicket:
    if isinstance(fields.get("actions"), list):
        macro = {name: str(fields.get(name, "")) for name in ("id", "title", "active")}
        macro["text"] = _comment_of(_objects(fields["actions"]))
        return Columns.among(macro, ColumnChoice()).ticket(macro)
    thread = next(filter(None, (_objects(fields.get(name)) for name in THREADS)), [])
    posts = _oldest_first([post for post in thread if not is_private(post) and _text_of(post)])
    if not posts:
        return Columns.among(_texts(fields), choice).ticket(_texts(fields))
    in_copy = (each for name in IN_COPY if isinstance(fields.get(name), list) for each in fields[name])
    customers = [fields.get("requester id", _author_of(posts[0])), *in_copy]
    asked = [_text_of(post) for post in posts if _is_customers(post, customers)]
    # An empty field must not hide another that has the message.
    filled = {name: text for name, text in _texts(fields).items() if text.strip()}
    texts = filled | {"first message": asked[0] if asked else ""}
    ticket = Columns.among(texts, choice).ticket(texts)
    # Zendesk repeats the description as the first comment, even where an agent wrote it down for the customer.
    replies = (_text_of(post) for post in posts if not _is_customers(post, customers))
    authors = (_texts(post).get(name) for post in posts for name in ("author name", "created by first", "from email"))
    return ticket.model_copy(
        update={
            "replies": tuple(reply for reply in replies if reply.split() != ticket.message.split()) or ticket.replies,
            "people": tuple(dict.fromkeys(filter(None, (*ticket.people, *authors)))),
        }
    )


def _comment_of(actions: Sequence[Fields]) -> str:
    """What a Zendesk macro says to the customer. The value may be the text, or a channel and the text."""
    values = {str(action.get("field")): action.get("value") for action in actions}
    if str(values.get("comment_mode_is_public")).casefold() == "false":
        return ""
    value = values.get("comment_value_html") or values.get("comment_value") or ""
    return str(value[-1] if isinstance(value, list) else value)


def _oldest_first(posts: list[Fields]) -> list[Fields]:
    """Help Scout lists the newest first."""
    dated = all(isinstance(post.get("created at"), str) for post in posts)
    return sorted(posts, key=lambda post: post["created at"]) if dated else posts


def _text_of(post: Fields) -> str:
    return next((post[name].strip() for name in POST_TEXTS if isinstance(post.get(name), str) and post[name]), "")


def _author_of(post: Fields) -> object:
    return next(
        (post[name] for name in ("author id", "user id", "author", "author name", "from") if name in post), None
    )


def _is_customers(post: Fields, customers: Sequence[object]) -> bool:
    role = next((post[name] for name in ("created by type", "author role", "role") if name in post), post.get("type"))
    if role in ("customer", "end-user") or post.get("incoming") is True:
        return True
    is_teams = role in ("user", "agent", "admin", "message", "reply") or post.get("incoming") is False
    return not is_teams and _author_of(post) in customers
