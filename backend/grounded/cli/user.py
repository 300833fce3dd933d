"""`grounded user`."""

import sys
from typing import Annotated

import typer

from grounded.cli.session import open_server_session
from grounded.cli.workspace_flag import FLAG, flagged
from grounded.core.callers import COMMAND_LINE, WHOLE_SERVER, Identity, Role, Roles, role_in
from grounded.core.errors import NotFoundError

EVERY_RIGHT = Identity(name=COMMAND_LINE.name, roles={WHOLE_SERVER: Role.ADMIN})

PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input, and do not ask for it.")
]
Workspaces = Annotated[
    list[str] | None,
    typer.Option(FLAG, metavar="ID", help="Where the role holds. Repeatable. Without it: on the whole server."),
]

user = typer.Typer(help="Manage accounts, their roles and API tokens.", no_args_is_help=True)
commands = typer.Typer()
commands.add_typer(user, name="user")


@user.command()
def add(
    context: typer.Context,
    name: str,
    role: Annotated[Role, typer.Option()],
    workspaces: Workspaces = None,
    password_stdin: PasswordStdin = False,
    no_password: Annotated[bool, typer.Option("--no-password", help="For tokens and sign-in links only.")] = False,
) -> None:
    """Add an account. Once there is one, everybody signs in."""
    password = None if no_password else _read_password(password_stdin)
    with open_server_session() as server:
        account = server.accounts.add(name, role, password, COMMAND_LINE, _named(context, workspaces))
    typer.echo(f"Added {name}: {_described(account.roles)}.")


@user.command()
def grant(
    context: typer.Context, name: str, role: Annotated[Role, typer.Option()], workspaces: Workspaces = None
) -> None:
    """Give an account a role, in place of the one that it has there."""
    given = dict.fromkeys(_named(context, workspaces) or [WHOLE_SERVER], role)
    with open_server_session() as server, server.trail.transaction():
        account = server.accounts.set_roles(name, server.accounts.get(name).roles | given, COMMAND_LINE)
    typer.echo(f"{account.name}: {_described(account.roles)}.")


@user.command()
def withdraw(context: typer.Context, name: str) -> None:
    """Take away an account's role in the workspace that --workspace names, or else that on the whole server."""
    place = flagged(context) or WHOLE_SERVER
    with open_server_session() as server:
        account = server.accounts.get(name)
        if place not in account.roles:
            raise NotFoundError(f"{account.name} has no role {_where(place)}, but is {_described(account.roles)}.")
        account = server.accounts.set_role(name, place, None, COMMAND_LINE)
    typer.echo(f"{account.name}: {_described(account.roles)}.")


@user.command("list")
def list_accounts(context: typer.Context) -> None:
    """List the accounts and their tokens: all, or those with a role in the workspace that --workspace names."""
    with open_server_session() as server:
        accounts, tokens = server.accounts.all(), server.accounts.tokens(EVERY_RIGHT)
        if workspace := flagged(context):
            accounts = [each for each in accounts if role_in(server.directory.get(workspace).id, each.roles)]
    if not accounts:
        typer.echo("There are no accounts.")
    for account in accounts:
        typer.echo(f"{account.name}  {_described(account.roles)}" + ("  (single sign-on)" if account.issuer else ""))
        for held in (held for held in tokens if held.account == account.name):
            only = f"  only {held.workspace}" if held.workspace else ""
            until = f"  until {held.expires_at:%Y-%m-%d %H:%M} UTC" if held.expires_at else ""
            typer.echo(f"  token {held.id}  {held.created_at:%Y-%m-%d}{only}{until}  {held.label}".rstrip())


@user.command()
def password(name: str, password_stdin: PasswordStdin = False) -> None:
    """Set an account's password, and sign it out everywhere."""
    new = _read_password(password_stdin)
    with open_server_session() as server:
        server.accounts.set_password(name, new, COMMAND_LINE)
    typer.echo(f"Set the password of {name}.")


@user.command()
def link(name: str) -> None:
    """Print a link that signs an account in once, within ten minutes. It works with passwords switched off."""
    from grounded.app.settings import load_settings

    with open_server_session() as server:
        secret = server.sessions.make_link(name, COMMAND_LINE).secret
    typer.echo(f"{load_settings().public_url.rstrip('/')}/sign-in/link?secret={secret}")


@user.command()
def remove(context: typer.Context, name: str) -> None:
    """Remove an account, with its sessions and tokens. With --workspace, only its role there is taken away."""
    if flagged(context):
        return withdraw(context, name)
    with open_server_session() as server:
        server.accounts.remove(name, COMMAND_LINE)
    return typer.echo(f"Removed {name}.")


@user.command()
def token(
    context: typer.Context,
    name: str,
    label: Annotated[str, typer.Option(help="What the token is for.")] = "",
    days: Annotated[float | None, typer.Option(help="How long it lasts. Without it: until it is revoked.")] = None,
) -> None:
    """Print a new API token for an account. It is not shown again. With --workspace, it is good for that one only."""
    with open_server_session() as server:
        typer.echo(server.accounts.issue_token(name, label, COMMAND_LINE, flagged(context), days).secret)


@user.command()
def revoke(token_id: Annotated[str, typer.Argument(help="As `grounded user list` shows it.")]) -> None:
    """Revoke an API token."""
    with open_server_session() as server:
        server.accounts.revoke_token(token_id, EVERY_RIGHT)
    typer.echo(f"Revoked {token_id}.")


def _named(context: typer.Context, workspaces: list[str] | None) -> list[str]:
    """The flag may also have come before the command's name."""
    earlier = flagged(context)
    return [*([earlier] if earlier else []), *(workspaces or [])]


def _described(roles: Roles) -> str:
    return ", ".join(f"{role} {_where(place)}" for place, role in roles.items()) or "without a role"


def _where(place: str) -> str:
    return "on the whole server" if place == WHOLE_SERVER else f"in {place}"


def _read_password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))
