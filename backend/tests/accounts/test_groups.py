import pytest

from grounded.accounts.sessions.groups import group_rules, roles_given
from grounded.core.errors import InvalidInputError


@pytest.mark.parametrize(
    ("setting", "rules"),
    [
        ("", []),
        ("leads=admin, agents=operator@beta,", [("leads", "admin", "*"), ("agents", "operator", "beta")]),
        (
            " Help Desk = viewer @ beta ;\r\n/staff/it=admin",
            [("Help Desk", "viewer", "beta"), ("/staff/it", "admin", "*")],
        ),
        ("help@example.com=viewer", [("help@example.com", "viewer", "*")]),
        ("CN=Help,OU=Staff,DC=example=operator", [("CN=Help,OU=Staff,DC=example", "operator", "*")]),
        ("cn=admin,dc=example=viewer", [("cn=admin,dc=example", "viewer", "*")]),
    ],
)
def test_the_setting_is_read(setting, rules):
    assert group_rules(setting) == rules


@pytest.mark.parametrize("setting", ["leads", "leads=boss", "leads=admn, agents=viewer", "=admin", "a=admin@Beta"])
def test_a_mistyped_rule_is_refused(setting):
    with pytest.raises(InvalidInputError, match="GROUP=ROLE"):
        group_rules(setting)


def test_the_highest_role_counts_and_only_in_workspaces_that_exist():
    rules = group_rules("a=admin@beta, b=viewer@beta, b=viewer, b=admin@gone, c=admin")
    assert roles_given(rules, {"a", "b"}, ["default", "beta"]) == {"beta": "admin", "*": "viewer"}
    assert roles_given(rules, {"A"}, ["default", "beta"]) == {}
