"""Two servers on one PostgreSQL and one Chroma server are one product."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import SecretStr

from tests.support.accounts import PASSWORD
from tests.support.server import Server
from tests.support.settings import settings_in
from tests.support.shop import Shop, tools_file
from tests.support.traffic import REFUNDS, approve, ask, propose_ticket, upload

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shop():
    with Shop() as shop:
        yield shop


@pytest.fixture(scope="module")
def clients(tmp_path_factory, postgres, chroma_url, shop):
    """Signed in at the first server, which the second must honour."""
    folder = tmp_path_factory.mktemp("servers")
    shared = {
        "database_url": SecretStr(postgres.new_database()),
        "chroma_url": chroma_url,
        "tools_file": tools_file(folder, shop.url),
    }
    with Server(settings_in(folder / "one", **shared)) as one, Server(settings_in(folder / "two", **shared)) as two:
        ada = {"name": "ada", "password": PASSWORD}
        one.client.post("/api/accounts", json=ada | {"role": "admin"})
        assert two.client.get("/api/documents").status_code == 401
        two.client.cookies = one.client.post("/api/session", json=ada).cookies
        yield one.client, two.client


def test_twenty_approvals_of_one_proposal_run_it_once(clients, shop):
    proposal_id = propose_ticket(clients[0], "Broken valve").json()["id"]
    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda client: approve(client, proposal_id), clients * 10))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 19
    assert len(shop.received) == 1
    assert len(clients[1].get("/api/audit", params={"type": "tool_approved"}).json()["items"]) == 1


def test_they_share_one_knowledge_base_and_one_chain(clients):
    one, two = clients
    upload(one, {"refunds.md": REFUNDS, "shoes.md": "# Shoes\n\nShoes come in pairs."})
    assert "five" in ask(two).json()["answer"]
    [file] = upload(two, {"refunds.md": REFUNDS.replace("five", "nine")}).json()["files"]
    with ThreadPoolExecutor(6) as pool:
        answers = [reply.json() for reply in pool.map(ask, clients * 3)]
    assert all("nine" in answer["answer"] and answer["provenance"] == answers[0]["provenance"] for answer in answers)
    assert len({answer["audit_id"] for answer in answers}) == 6
    one.delete(f"/api/documents/{file['document_id']}")
    assert ask(two).json()["verdict"] == "REFUSED"
    assert two.get("/api/audit/verify").json()["intact"]
