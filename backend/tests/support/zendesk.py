"""A stand-in for Zendesk, written from its documentation. No live account was used."""

import json
import re
import time
from datetime import UTC, datetime
from html import unescape
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from tests.support.shop import Shop

USERS = [
    {"id": 1, "name": "Ada Admin", "email": "ada@example.com", "role": "admin"},
    {"id": 2, "name": "Dana Whitfield", "email": "dana@customer.example", "role": "end-user"},
]
AGENT, CUSTOMER = 1, 2
# Small, so that every list is paged.
PAGE = 2


class ZendeskStandIn(Shop):
    """`faults` says what befalls the next writes: "429", "lost reply", "lost request", or a function to call first."""

    def __init__(self):
        super().__init__()
        self.reply = self._answer
        self.tickets, self.articles, self.faults, self.tokens = {}, [], [], set()
        self.macros = []
        self.limited_reads = self.too_early = 0
        self.down = False
        self._quiet_until = 0
        self._numbers = count(100)

    def declaration(self, extra=""):
        client = 'client_id = "grounded"\nclient_secret = "plainwords"'
        return f'[desk]\nkind = "zendesk"\nurl = "{self.url}"\n{client}\n{extra}'

    def open(self, subject, text):
        number = next(self._numbers)
        self.tickets[number] = {
            "id": number,
            "subject": subject,
            "status": "new",
            "requester_id": CUSTOMER,
            "comments": [],
        }
        self.comment(number, text)
        return number

    def comment(self, number, text, author=CUSTOMER, public=True):
        comment = {
            "id": next(self._numbers),
            "type": "Comment",
            "author_id": author,
            "public": public,
            "plain_body": text,
        }
        self.tickets[number]["comments"].append(comment | {"created_at": datetime.now(UTC).isoformat()})
        self.touch(number)
        return comment

    def touch(self, number, **changes):
        self.tickets[number].update(changes, step=next(self._numbers), updated_at=datetime.now(UTC).isoformat())

    def written(self, *, public):
        comments = (comment for ticket in self.tickets.values() for comment in ticket["comments"])
        return [each["plain_body"] for each in comments if each["author_id"] == AGENT and each["public"] == public]

    def _answer(self, handler):
        request = self.received[-1]
        outcome = self._route(request, urlsplit(request.path).path, dict(parse_qsl(urlsplit(request.path).query)))
        if outcome:
            status, body = outcome
            handler.send(status, json.dumps(body).encode(), **({"Retry-After": 1} if status == 429 else {}))

    def _route(self, request, path, query):
        if self.down:
            return 503, {}
        if path == "/oauth/tokens":
            form = dict(parse_qsl(request.body))
            if (form["grant_type"], form["client_secret"]) != ("client_credentials", "plainwords"):
                return 401, {"error": "invalid_client"}
            self.tokens.add(token := f"token-{next(self._numbers)}")
            return 200, {"access_token": token, "expires_in": 1800}
        if request.headers.get("authorization", "").removeprefix("Bearer ") not in self.tokens:
            return 401, {"error": "invalid_token"}
        self.too_early += time.monotonic() < self._quiet_until
        if request.method == "PUT":
            return self._update(int(path.rpartition("/")[2]), json.loads(request.body)["ticket"])
        if self.limited_reads:
            self.limited_reads -= 1
            return self._limited()
        return 200, self._read(path, query)

    def _read(self, path, query):
        match path.removeprefix("/api/v2/").split("/"):
            case ["users", "me"]:
                return {"user": USERS[0]}
            case ["macros", "active"]:
                return self._page(path, query, "macros", self.macros)
            case ["incremental", "tickets", "cursor"]:
                return self._export(query)
            case ["tickets", number]:
                return {"ticket": self.tickets[int(number)]}
            case ["tickets", number, "comments"]:
                return self._page(path, query, "comments", self.tickets[int(number)]["comments"]) | {"users": USERS}
        return self._page(path, query, "articles", self.articles)

    def _export(self, query):
        since = datetime.fromtimestamp(int(query.get("start_time", 0)), UTC).isoformat()
        changed = [
            t for t in self.tickets.values() if t["step"] > int(query.get("cursor", 0)) and t["updated_at"] >= since
        ]
        page = sorted(changed, key=lambda ticket: ticket["step"])[:PAGE]
        return {
            "tickets": page,
            "after_cursor": str(page[-1]["step"]) if page else None,
            "end_of_stream": len(changed) <= PAGE,
        }

    def _page(self, path, query, name, items):
        end = int(query.get("page[after]", 0)) + PAGE
        onward = {"meta": {"has_more": end < len(items)}, "links": {"next": f"{self.url}{path}?page[after]={end}"}}
        return {name: items[end - PAGE : end], **onward}

    def _update(self, number, change):
        fault, ticket = self.faults.pop(0) if self.faults else None, self.tickets[number]
        if fault == "429":
            return self._limited()
        if fault == "lost request":
            return None
        if callable(fault):
            fault()
        if "safe_update" in change and change["updated_stamp"] != ticket["updated_at"]:
            return 409, {"error": "UpdateConflict"}
        if ticket["status"] == "closed":
            return 422, {"error": "RecordInvalid"}
        shown = change["comment"]["html_body"].replace("{{ticket.id}}", str(number)).replace("<br>", "\n")
        public = change["comment"].get("public", ticket["comments"][-1]["public"])
        comment = self.comment(number, unescape(re.sub("<[^>]*>", "", shown)), AGENT, public)
        return None if fault == "lost reply" else (200, {"ticket": ticket, "audit": {"events": [comment]}})

    def _limited(self):
        self._quiet_until = time.monotonic() + 1
        return 429, {"error": "APIRateLimitExceeded"}
