"""`grounded user`."""

import sys
from typing import Annotated

import typer

from grounded.cli.session import open_session
from grounded.core.callers import COMMAND_LINE, Role

PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input, and do not ask for it.")
]

user = typer.Typer(help="Manage accounts and API tokens.", no_args_is_help=True)
commands = typer.Typer()
commands.add_typer(user, name="user")


@user.command()
def add(name: str, role: Annotated[Role, typer.Option()], password_stdin: PasswordStdin = False) -> None:
    """Add an account. Once there is one, everybody signs in."""
    password = _read_password(password_stdin)
    with open_session() as workspace:
        workspace.server.accounts.add(name, role, password, COMMAND_LINE)
    typer.echo(f"Added the {role} {name}.")


@user.command("list")
def list_accounts() -> None:
    """List the accounts and their tokens."""
    with open_session() as workspace:
        accounts, tokens = workspace.server.accounts.all(), workspace.server.accounts.tokens(COMMAND_LINE)
    if not accounts:
        typer.echo("There are no accounts.")
    for account in accounts:
        typer.echo(f"{account.name}  {account.role}")
        for held in (held for held in tokens if held.account == account.name):
            typer.echo(f"  token {held.id}  {held.created_at:%Y-%m-%d}  {held.label}".rstrip())


@user.command()
def password(name: str, password_stdin: PasswordStdin = False) -> None:
    """Set an account's password, and sign it out everywhere."""
    new = _read_password(password_stdin)
    with open_session() as workspace:
        workspace.server.accounts.change(name, COMMAND_LINE, password=new)
    typer.echo(f"Set the password of {name}.")


@user.command()
def remove(name: str) -> None:
    """Remove an account, with its sessions and tokens."""
    with open_session() as workspace:
        workspace.server.accounts.remove(name, COMMAND_LINE)
    typer.echo(f"Removed {name}.")


@user.command()
def token(name: str, label: Annotated[str, typer.Option(help="What the token is for.")] = "") -> None:
    """Print a new API token for an account. It is not shown again."""
    with open_session() as workspace:
        typer.echo(workspace.server.accounts.issue_token(name, label, COMMAND_LINE).secret)


@user.command()
def revoke(token_id: Annotated[str, typer.Argument(help="As `grounded user list` shows it.")]) -> None:
    """Revoke an API token."""
    with open_session() as workspace:
        workspace.server.accounts.revoke_token(token_id, COMMAND_LINE)
    typer.echo(f"Revoked {token_id}.")


def _read_password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))
