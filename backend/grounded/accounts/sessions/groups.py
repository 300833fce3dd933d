"""Which roles the groups of an identity provider give."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grounded.core.callers import WHOLE_SERVER, WORKSPACE_PATTERN, Role, Roles
from grounded.core.errors import InvalidInputError

_GRANT = rf"=\s*(?P<role>{'|'.join(Role)})(?:\s*@\s*(?P<workspace>{WORKSPACE_PATTERN.strip('^$')}))?\s*"
# Only a directory's names, such as `cn=help,dc=example`, hold equals signs. In any other, one is a mistyped rule.
_NAME_PART = r"(?i:cn|ou|dc|o|c|l|st|uid)=(?:\\.|[^=,\\])+"
_RULE = re.compile(rf"(?P<group>{_NAME_PART}(?:,\s*{_NAME_PART})*|[^=]+){_GRANT}(?:,|$)")


class GroupRule(NamedTuple):
    group: str
    role: Role
    workspace: str


def group_rules(setting: str) -> list[GroupRule]:
    """Reads `GROUP=ROLE` and `GROUP=ROLE@WORKSPACE`, separated by commas, semicolons or line breaks."""
    rules = []
    for rest in re.split(r"[;\n]", setting):
        while rest := rest.strip():
            rule = _RULE.match(rest)
            if rule is None:
                raise InvalidInputError(
                    f"GROUNDED_OIDC_GROUPS cannot be read at {rest!r}. "
                    f"Write GROUP=ROLE or GROUP=ROLE@WORKSPACE, where the role is one of {', '.join(Role)}."
                )
            rules.append(GroupRule(rule["group"].strip(), Role(rule["role"]), rule["workspace"] or WHOLE_SERVER))
            rest = rest[rule.end() :]
    return rules


def roles_given(rules: Sequence[GroupRule], groups: Collection[str], workspaces: Collection[str]) -> Roles:
    """The highest role in each place. A rule for a workspace that does not exist gives nothing."""
    applying = (rule for rule in rules if rule.group in groups and rule.workspace in (WHOLE_SERVER, *workspaces))
    return {rule.workspace: rule.role for rule in sorted(applying, key=lambda rule: list(Role).index(rule.role))}
