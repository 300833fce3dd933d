from urllib.parse import parse_qsl, urlsplit

import pytest
from joserfc.jwk import ECKey

from grounded.app.wiring import open_server
from grounded.core.callers import COMMAND_LINE, Role
from grounded.core.errors import InvalidInputError
from tests.support.accounts import PASSWORD
from tests.support.provider import CLIENT_ID, running_provider
from tests.support.settings import settings_in
from tests.support.workspaces import Member, open_company

DANA = {"sub": "1", "preferred_username": "dana", "groups": ["agents"]}


@pytest.fixture
def provider():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def company(provider, tmp_path):
    oidc = {"oidc_issuer": provider.url, "oidc_client_id": CLIENT_ID, "oidc_client_secret": "a secret"}
    groups = "leads=admin, agents=operator@beta"
    settings = settings_in(tmp_path, embedding_model="none", passwords=False, oidc_groups=groups, **oidc)
    with open_company(settings, "beta") as company:
        company.client.follow_redirects = False
        yield company


@pytest.fixture
def browser(company):
    return Member(company.client, {})


@pytest.fixture
def sign_in(company, provider):
    def sign_in(claims, page="/", back=None, **options):
        sent_to = company.client.get("/sign-in/start", params={"page": page}).headers["Location"]
        asked = dict(parse_qsl(urlsplit(sent_to).query))
        assert (asked["code_challenge_method"], asked["scope"]) == ("S256", "openid profile")
        provider.will_vouch({"nonce": asked["nonce"]} | claims, **options)
        parameters = {"code": "granted", "state": asked["state"]} | (back or {})
        return company.client.get("/sign-in/callback", params=parameters, headers={"Sec-Fetch-Site": "cross-site"})

    return sign_in


def test_a_first_sign_in_makes_an_account_with_the_roles_of_its_groups(company, browser, sign_in):
    assert browser.status_of("GET", "documents") == 401
    assert sign_in(DANA, page="/w/beta/gaps?days=7").headers["Location"] == "/w/beta/gaps?days=7"
    assert browser.call("GET", "session")["caller"] == {"name": "dana", "role": "operator"}
    assert browser.items("workspaces", "id") == ["beta"]
    assert company.server.trail.types() == ["account_added", "signed_in", "workspace_added"]
    for elsewhere in ("//other.example", "/\\other.example", "https://other.example", "/\t/other.example"):
        assert sign_in(DANA, page=elsewhere).headers["Location"] == "/"


def test_an_answer_that_is_not_for_this_sign_in_is_refused(company, browser, sign_in):
    refusals = {
        "not the last one begun": sign_in(DANA, back={"state": "änother"}),
        "cancelled": sign_in(DANA, back={"code": "", "error": "access_denied"}),
        "nonce": sign_in(DANA | {"nonce": "another"}),
        "iss": sign_in(DANA | {"iss": "https://other.example"}),
        "aud": sign_in(DANA | {"aud": "another-client"}),
        "expired": sign_in(DANA | {"iat": 1, "exp": 2}),
        "signature": sign_in(DANA, key=ECKey.generate_key("P-256")),
        "UserInfo sub": sign_in({"sub": "1"}, userinfo={"sub": "2", "groups": ["leads"]}),
        "another browser": company.client.get("/sign-in/callback", params={"code": "granted", "state": ""}),
    }
    for cause, reply in refusals.items():
        assert (reply.status_code, cause in reply.text) == (401, True), reply.text
    assert (browser.call("GET", "session")["caller"], company.server.accounts.all()) == (None, [])


def test_a_person_is_their_subject_whatever_name_or_address_they_claim(company, browser, sign_in):
    company.server.accounts.add("Dana", Role.ADMIN, None, COMMAND_LINE)
    people = [
        DANA,
        DANA | {"sub": "2", "preferred_username": "", "email": "dana@example.com"},
        DANA | {"preferred_username": "renamed"},
        DANA | {"sub": "3", "preferred_username": "(Zoë O'Neil)"},
        DANA | {"sub": "4", "preferred_username": "山田"},
    ]
    callers = [sign_in(each) and browser.call("GET", "session")["caller"] for each in people]
    assert [each["name"] for each in callers] == ["dana-2", "dana-3", "dana-2", "Zoe-O-Neil", "user"]
    assert {each["role"] for each in callers} == {"operator"}


def test_groups_are_read_anew_at_each_sign_in_and_none_means_no_access(company, browser, sign_in):
    sign_in({"sub": "1"}, userinfo={"groups": "leads", "email": "dana@example.com"})
    token = browser.holding(browser.call("POST", "tokens", {}))
    assert token.items("workspaces", "id") == ["default", "beta"]
    assert browser.status_of("PATCH", "accounts/dana", {"role": "viewer"}) == 409
    for subject in ("1", "2"):
        refused = sign_in({"sub": subject, "groups": ["sales"]})
        assert (refused.status_code, "none of your groups has access" in refused.text) == (403, True)
    assert [each.status_of("GET", "documents") for each in (browser, token)] == [401, 401]
    assert [account.name for account in company.server.accounts.all()] == ["dana"]
    assert "sign_in_refused" in company.server.trail.types()


def test_with_passwords_off_and_the_provider_down_the_command_line_lets_an_admin_in(company, browser, provider):
    company.server.accounts.add("ada", Role.ADMIN, PASSWORD, COMMAND_LINE)
    assert browser.status_of("POST", "session", {"name": "ada", "password": PASSWORD}) == 403
    assert company.server.sessions.provider.health().status == "ok"
    provider.shutdown()
    provider.server_close()
    assert company.server.sessions.provider.health().status == "down"
    down = browser.request("GET", "/sign-in/start")
    assert (down.status_code, "cannot be used" in down.text) == (503, True)
    link = company.server.sessions.make_link("ada", COMMAND_LINE)
    assert browser.status_of("GET", f"/sign-in/link?secret={link.secret}") == 303
    assert browser.call("GET", "session")["server_admin"]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"passwords": False}, "nobody could sign in"),
        ({"oidc_issuer": "https://login.invalid"}, "CLIENT_ID"),
        ({"oidc_issuer": "http://login.invalid", "oidc_client_id": "x"}, "https://"),
    ],
)
def test_half_a_set_up_is_named(tmp_path, changes, fault):
    with pytest.raises(InvalidInputError, match=fault), open_server(settings_in(tmp_path, **changes)):
        pass
