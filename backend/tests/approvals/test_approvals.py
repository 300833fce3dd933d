from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from sqlalchemy import select

from grounded.approvals.approvals import Approvals
from grounded.approvals.store import ProposalStore
from grounded.approvals.tools.http import load_http_tools
from grounded.approvals.tools.toolbox import Toolbox
from grounded.audit.store import AuditStore
from grounded.audit.trail import AuditTrail
from grounded.core.callers import LOCAL_AGENT, Caller, Role
from grounded.core.errors import ConflictError, ForbiddenError, InvalidInputError, NotFoundError
from grounded.platform.database.connections import Database
from grounded.platform.database.schema import metadata
from tests.support.shop import Shop, tools_file

ANA = Caller(name="ana", role=Role.OPERATOR)
LIFETIME = timedelta(minutes=15)


class Clock:
    now = datetime(2026, 3, 2, tzinfo=UTC)

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def shop():
    with Shop() as shop:
        yield shop


@pytest.fixture
def start(database, clock, shop, tmp_path):
    """Each call is another server on the same record: it shares no lock or connection with the others."""
    opened = []

    def start(extra=""):
        own = Database(database.engine.url.render_as_string(hide_password=False))
        opened.append(own)
        tools = load_http_tools(tools_file(tmp_path, shop.url, extra=extra), {"SHOP_KEY": "plainwords"})
        trail = AuditTrail(AuditStore(own), clock)
        return Approvals(
            ProposalStore(own), Toolbox(tools), trail, clock, lifetime=LIFETIME, sample_tools_apply=lambda: True
        )

    yield start
    for own in opened:
        own.close()


def propose(approvals, order="88213"):
    return approvals.propose("look_up_order", {"order": order}, "The customer asks.", ANA)


def everything_stored(database):
    with database.read() as connection:
        return str([connection.execute(select(table)).all() for table in metadata.sorted_tables])


def test_nothing_runs_until_it_is_approved(start, shop):
    approvals = start()
    proposal = propose(approvals)
    assert (approvals.get(proposal.id), proposal.status, shop.received) == (proposal, "pending", [])

    decided = approvals.decide(proposal.id, ANA, approved=True)
    assert (decided.status, decided.decided_by, decided.result["body"]) == ("executed", "ana", {"status": "shipped"})
    assert len(shop.received) == 1


@pytest.mark.parametrize("votes", [[True] * 20, [True, False] * 10], ids=["approvals", "approve races reject"])
def test_twenty_decisions_at_once_on_four_servers_make_one(start, shop, votes):
    servers = [start() for _ in range(4)]
    proposal = propose(servers[0])
    together = Barrier(len(votes))

    def decide(number):
        together.wait()
        try:
            return servers[number % 4].decide(proposal.id, ANA, approved=votes[number])
        except ConflictError:
            return None

    with ThreadPoolExecutor(len(votes)) as pool:
        [winner] = filter(None, pool.map(decide, range(len(votes))))
    assert servers[0].get(proposal.id) == winner
    assert len(shop.received) == {"executed": 1, "rejected": 0}[winner.status]


def test_a_decision_that_lost_a_race_changes_nothing(start, database, clock):
    """Both had read the proposal as pending, so only the store can tell them apart."""
    store, proposal = ProposalStore(database), propose(start())
    assert store.reject(proposal.id, "ana", clock.now)
    assert not store.start(proposal.id, "ben", clock.now, deadline=clock.now + LIFETIME)
    assert store.get(proposal.id, clock.now).decided_by == "ana"


def test_two_proposals_for_one_tool_keep_their_own_states_after_a_restart(start, shop):
    approvals = start()
    first, second = propose(approvals, "1"), propose(approvals, "2")
    approvals.decide(first.id, ANA, approved=True)
    approvals.decide(second.id, ANA, approved=False)

    restarted = start()
    assert [restarted.get(each.id).status for each in (first, second)] == ["executed", "rejected"]
    with pytest.raises(ConflictError, match="ana has already decided"):
        restarted.decide(second.id, ANA, approved=True)
    assert [request.path.partition("?")[0] for request in shop.received] == ["/orders/1"]


def test_an_expired_proposal_says_so_and_can_be_proposed_again(start, shop, clock):
    approvals = start()
    old = propose(approvals)
    clock.now += LIFETIME

    assert approvals.get(old.id).status == "expired"
    with pytest.raises(ConflictError, match="expired"):
        approvals.decide(old.id, ANA, approved=True)
    assert shop.received == []
    again = approvals.propose(old.tool_name, old.arguments, old.reason, ANA)
    assert approvals.decide(again.id, ANA, approved=True).status == "executed"


def test_a_run_that_never_reports_back_becomes_unknown_and_is_not_retried(start, database, shop, clock):
    approvals = start()
    proposal = propose(approvals)
    ProposalStore(database).start(proposal.id, "ana", clock.now, deadline=clock.now + timedelta(seconds=15))
    assert approvals.get(proposal.id).status == "running"

    clock.now += timedelta(seconds=15)
    with pytest.raises(ConflictError, match="unknown"):
        approvals.decide(proposal.id, ANA, approved=True)
    assert shop.received == []


def test_approving_a_rehearsal_cannot_send_once_the_tool_is_live(start, shop):
    proposal = propose(start("rehearsal = true"))
    with pytest.raises(ConflictError, match="has changed"):
        start().decide(proposal.id, ANA, approved=True)
    assert shop.received == []


def test_secrets_are_stored_nowhere(start, database, shop):
    approvals = start()
    headers = {"Authorization": "Token hunter1", "Cookie": "hunter2", "baggage": "access_token=hunter3"}
    pasted = approvals.propose("inspect_trace_headers", {"headers": headers}, "It has password=hunter4", ANA)
    shop.reply = lambda handler: handler.send(200, b'{"api_key": "hunter5", "sent": "plainwords", "id": "A-77"}')
    for proposal in (pasted, propose(approvals)):
        approvals.decide(proposal.id, ANA, approved=True)

    stored = everything_stored(database)
    assert "A-77" in stored
    assert "hunter" not in stored
    assert "plainwords" not in stored


def test_an_argument_that_masking_spoils_says_so(start):
    with pytest.raises(InvalidInputError, match="was masked"):
        start().propose("check_supported_sdk_version", {"platform": "Go", "version": "4111111111111111"}, "", ANA)


def test_a_viewer_cannot_decide(start):
    approvals = start()
    with pytest.raises(ForbiddenError):
        approvals.decide(propose(approvals).id, LOCAL_AGENT, approved=True)


def test_unknown_tools_and_ids_are_named(start):
    with pytest.raises(InvalidInputError, match="No tool is called 'delete_project'"):
        start().propose("delete_project", {}, "", ANA)
    with pytest.raises(NotFoundError):
        start().decide("nothing", ANA, approved=True)


def test_proposals_are_listed_newest_first_by_status(start, clock):
    approvals = start()
    expired = propose(approvals)
    clock.now += LIFETIME
    pending = [propose(approvals) for _ in range(3)]

    first = approvals.page(status="pending", limit=2, cursor=None)
    second = approvals.page(status="pending", limit=2, cursor=first.next_cursor)
    assert ([*first.items, *second.items], second.next_cursor) == (pending[::-1], None)
    assert [each.id for each in approvals.page(status="expired", limit=2, cursor=None).items] == [expired.id]
    with pytest.raises(InvalidInputError, match="cursor"):
        approvals.page(status=None, limit=2, cursor="9" * 30)


def test_a_renewed_proposal_is_the_same_one_and_runs_once(start, clock, shop):
    approvals = start()
    proposal = approvals.propose("look_up_order", {"order": "7"}, "", ANA)
    clock.now += LIFETIME

    assert approvals.renew(proposal.id, ANA).status == "pending"
    approvals.decide(proposal.id, ANA, approved=True)
    clock.now += LIFETIME

    assert (start().renew(proposal.id, ANA).status, len(shop.received)) == ("executed", 1)


def test_the_operator_gets_the_values_of_a_result_and_no_card(start, shop):
    body = b'{"ref": 9007199254740993123, "parcel": {"tracking": "4242424242424242"}, "card": "4111111111111111"}'
    shop.reply = lambda handler: handler.send(200, body)
    approvals = start('reply = "Order {order} is parcel {parcel.tracking}."')
    proposal = approvals.propose("look_up_order", {"order": "7"}, "", ANA)
    approvals.decide(proposal.id, ANA, approved=True)

    ran = approvals.get(proposal.id)

    assert ran.values == {"ref": "9007199254740993123", "parcel.tracking": "4242424242424242", "card": "[card]"}
    assert ran.reply == "Order 7 is parcel 4242424242424242."


def test_a_reply_line_with_a_missing_value_is_not_filled(start):
    approvals = start('reply = "It was sent with {carrier}."')

    ran = approvals.decide(approvals.propose("look_up_order", {"order": "7"}, "", ANA).id, ANA, approved=True)

    assert (ran.status, ran.reply) == ("executed", None)
