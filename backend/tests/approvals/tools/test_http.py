import json
import logging
import re
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grounded.approvals.tools.http import MAX_REPLY_BYTES, load_http_tools
from grounded.approvals.tools.toolbox import Toolbox, check_arguments
from grounded.approvals.types import Situation
from grounded.core.errors import InvalidInputError
from tests.support.shop import Shop, tools_file

KEY = "plain/words+only"
ORDER = {"order": "88213", "note": ""}


@pytest.fixture
def shop():
    with Shop() as shop:
        yield shop


@pytest.fixture
def load(shop, tmp_path):
    def load(name="look_up_order", *, extra="", key=KEY):
        return Toolbox(load_http_tools(tools_file(tmp_path, shop.url, extra=extra), {"SHOP_KEY": key})).get(name)

    return load


def test_what_is_sent_is_what_was_shown_with_the_secrets_put_in(load, shop):
    tool = load()
    shown = tool.preview(ORDER)
    outcome = tool.run(ORDER)

    assert shown.url == shop.url + "/orders/88213?note=&key=${SHOP_KEY}"
    assert shown.headers["authorization"] == "Bearer ${SHOP_KEY}"
    [sent] = shop.received
    assert (sent.method, sent.path) == ("GET", "/orders/88213?note=&key=plain%2Fwords%2Bonly")
    assert sent.headers == {**shown.headers, "authorization": f"Bearer {KEY}", "host": urlsplit(shop.url).netloc}
    assert (outcome.status, outcome.result["body"]) == ("executed", {"status": "shipped"})


def test_an_argument_stays_one_json_value_of_its_type(load, shop):
    tool = load("open_ticket")
    arguments = check_arguments(tool, {"subject": 'é", "admin": true, "x": "{priority}'})
    tool.run(arguments)

    assert shop.received[0].body == tool.preview(arguments).body
    assert json.loads(shop.received[0].body) == {
        "ticket": {"subject": 'Support: é", "admin": true, "x": "{priority}', "priority": 3, "tags": ["handed-off"]}
    }


def test_an_argument_cannot_call_up_a_secret(load, shop):
    load().run({"order": "1", "note": "${SHOP_KEY}"})
    assert parse_qs(urlsplit(shop.received[0].path).query)["note"] == ["${SHOP_KEY}"]


@pytest.mark.parametrize("order", ["", ".", "..", "..;x", "../admin", "1/refund", "1\\refund"])
def test_a_path_argument_that_could_change_the_route_is_refused(load, order):
    with pytest.raises(InvalidInputError, match="URL's path"):
        load().preview({"order": order, "note": ""})


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("a?#&=@:%2F. \r\n{}é"), st.text())
def test_arguments_arrive_as_they_were_given_and_change_nothing_else(load, shop, order, note):
    load().run({"order": f"x{order}", "note": note})
    url = urlsplit(shop.received[-1].path)
    assert list(map(unquote, url.path.split("/"))) == ["", "orders", f"x{order}"]
    assert parse_qs(url.query, keep_blank_values=True) == {"note": [note], "key": [KEY]}


@pytest.mark.parametrize(
    "arguments",
    [{}, {"subject": 5}, {"subject": "x" * 41}, {"subject": "x", "priority": "2"}, {"subject": "x", "priority": 5}],
)
def test_the_schema_is_strict(load, arguments):
    with pytest.raises(InvalidInputError, match="do not fit open_ticket"):
        check_arguments(load("open_ticket"), arguments)


def test_a_rehearsal_sends_nothing_and_needs_no_secret(load, shop):
    tool = load(extra="rehearsal = true", key="")
    assert tool.preview(ORDER).rehearsal
    assert (tool.run(ORDER).status, shop.received) == ("rehearsed", [])


def test_a_missing_secret_is_named_and_nothing_is_sent(load, shop):
    outcome = load(key="").run(ORDER)
    assert (outcome.status, shop.received) == ("failed", [])
    assert "SHOP_KEY" in outcome.result["summary"]


def test_a_redirect_is_not_followed(load, shop):
    shop.reply = lambda handler: handler.send(307, location=f"{shop.url}/elsewhere")
    outcome = load().run(ORDER)
    assert (outcome.status, len(shop.received)) == ("failed", 1)
    assert "not followed" in outcome.result["summary"]


@pytest.mark.parametrize(("http_status", "status"), [(201, "executed"), (404, "failed"), (504, "unknown")])
def test_the_reply_gives_the_outcome(load, shop, http_status, status):
    shop.reply = lambda handler: handler.send(http_status, b"<b>caf\xe9</b>")
    outcome = load().run(ORDER)
    assert (outcome.status, outcome.result["body"]) == (status, "<b>caf\ufffd</b>")


def hang(handler):
    handler.server.closing.wait()


def trickle(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.closing.wait(0.05):
        handler.wfile.write(b".")


def hang_up(handler):
    pass


@pytest.mark.parametrize("reply", [hang, trickle, hang_up])
def test_a_call_without_a_whole_reply_is_unknown_and_not_retried(load, shop, reply):
    shop.reply = reply
    assert load(extra="timeout_seconds = 2").run(ORDER).status == "unknown"
    assert len(shop.received) == 1


def test_a_service_that_is_down_is_a_failure(tmp_path):
    with Shop() as shop:
        tool, _ = load_http_tools(tools_file(tmp_path, shop.url), {"SHOP_KEY": KEY})
    outcome = tool.run(ORDER)
    assert outcome.status == "failed"
    assert outcome.result["summary"].startswith("Nothing was sent")


def test_an_endless_reply_is_cut_and_leaves_no_half_of_a_secret(load, shop):
    def endless(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(b"." * (MAX_REPLY_BYTES - 8))
        while True:
            handler.wfile.write(KEY.encode() * 100)

    shop.reply = endless
    result = load().run(ORDER).result
    assert result["truncated"]
    assert set(result["body"]) == {"."}
    assert len(result["body"]) <= MAX_REPLY_BYTES


def test_a_secret_reaches_neither_the_result_nor_the_log(load, shop, caplog):
    shop.reply = lambda handler: handler.send(401, f"{handler.path} {handler.headers['authorization']}".encode())
    with caplog.at_level(logging.DEBUG):
        body = load().run(ORDER).result["body"]
    assert body == "/orders/88213?note=&key=${SHOP_KEY} Bearer ${SHOP_KEY}"
    assert "words" not in caplog.text


def test_tools_are_suggested_by_pattern_or_on_a_hand_off(load):
    answered = Situation(question="Where is Order #88213?")
    handed_off = Situation(question="Why? " * 20, open_requests=["Why?"])

    assert load().suggest(answered).arguments == {"order": "88213"}
    assert load().suggest(handed_off) is None
    assert load("open_ticket").suggest(answered) is None
    assert load("open_ticket").suggest(handed_off).arguments == {"subject": "Why? " * 8}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('url = "http://{host}/a"\narguments.host = {}', "host must be fixed"),
        ('url = "http://127.0.0.1{rest}"\narguments.rest = {}', "host must be fixed"),
        ('url = "http://me:pass@127.0.0.1/"', "no password"),
        ('url = "file:///tmp/a"', "https://host/path"),
        ('url = "http://127.0.0.1/{a}"', "{a} is not among the arguments"),
        ('url = "http://127.0.0.1/"\narguments.a = {}', "uses the argument a"),
        ('url = "http://127.0.0.1/"\nrehersal = true', "rehersal: Extra inputs"),
        ('url = "http://127.0.0.1/"\nheaders.Host = "{a}"', "no {argument}"),
        ('url = "http://127.0.0.1/{a}"\narguments.a.minimum = 1', "minimum does not apply"),
        ('url = "http://127.0.0.1/{a}"\narguments.a.pattern = "("', "regular expression"),
        ('url = "http://127.0.0.1/{a}"\narguments.a.pattern = "(?=a)"', "look-around"),
        ('url = "http://127.0.0.1/{a}"\narguments.a = {}\nsuggest = {pattern = "x", reason = ""}', "no value for"),
        ("url = ", "line 4"),
    ],
)
def test_a_wrong_tools_file_names_its_fault(tmp_path, keys, cause):
    path = tmp_path / "tools.toml"
    path.write_text(f'[tool]\ndescription = ""\nmethod = "GET"\n{keys}\n')
    with pytest.raises(InvalidInputError, match=re.escape(cause)):
        load_http_tools(path, {})


def test_a_team_tool_cannot_take_a_built_in_name(tmp_path):
    path = tmp_path / "tools.toml"
    path.write_text('[inspect_trace_headers]\ndescription = ""\nmethod = "GET"\nurl = "http://127.0.0.1/"')
    with pytest.raises(InvalidInputError, match="Two tools"):
        Toolbox(load_http_tools(path, {}))


def test_the_example_in_the_manual_works_as_windows_saves_it(tmp_path):
    manual = (Path(__file__).parents[4] / "docs" / "tools.md").read_text()
    path = tmp_path / "tools.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8-sig", newline="\r\n")
    order, _ = load_http_tools(path, {})

    assert check_arguments(order, order.suggest(Situation(question="Order 88213?")).arguments) == {"order_id": "88213"}
    with pytest.raises(InvalidInputError, match="should match pattern"):
        check_arguments(order, {"order_id": "88213x"})
