"""What every command that talks to a server does first: choose it, and sign in."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, TypeVar

import click

from tilerace_client import Client, connect, errors
from tilerace_client.addresses import DEFAULT_SERVER, base_url
from tilerace_client.cli import remembered
from tilerace_client.wording import plain

Command = TypeVar("Command", bound=Callable[..., Any])


def _note_server(context: click.Context, _: click.Parameter, address: str | None) -> None:
    if address is not None:
        context.meta["server"] = address


def with_server(command: Command) -> Command:
    """Adds `--server`, which may stand before or after the command's name."""
    return click.option(
        "--server",
        metavar="URL",
        expose_value=False,
        callback=_note_server,
        help=f"Default: TILERACE_SERVER, else the last one used, else {DEFAULT_SERVER}.",
    )(command)


def chosen_server(from_link: str | None = None) -> str:
    flag = click.get_current_context().meta.get("server")
    variable = os.environ.get("TILERACE_SERVER")
    return base_url(flag or from_link or variable or remembered.server() or DEFAULT_SERVER)


def typed_date(text: str | None) -> str | None:
    """`2027/1/5` becomes `2027-01-05`, and `today` None. The server judges anything else."""
    text = (text or "today").strip().lower()
    if parts := re.fullmatch(r"([0-9]{4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,2})", text):
        return f"{parts[1]}-{parts[2]:0>2}-{parts[3]:0>2}"
    return None if text == "today" else text


def run(job: Coroutine[Any, Any, None]) -> None:
    """Runs a command's work, and turns whatever stops it into one line."""
    try:
        asyncio.run(job)
    except errors.Unreachable as problem:
        hint = "Start one with `tilerace-server serve`, or name yours with --server URL."
        raise click.ClickException(f"{plain(str(problem))}\n{hint}") from None
    except BrokenPipeError:
        raise
    except (errors.TileraceError, OSError) as problem:
        raise click.ClickException(plain(str(problem))) from None
    except KeyboardInterrupt:
        sys.exit(130)


@asynccontextmanager
async def as_player(server: str, name: str | None, guest: bool = False) -> AsyncIterator[Client]:
    """Connects as the player remembered for this server, who is made on the first visit."""
    async with AsyncExitStack() as stack:
        client = None if guest else await _as_remembered(stack, server, name)
        if client is None:
            if name is None and not guest and sys.stdin.isatty():
                name = await _ask_name(server)
            client = await stack.enter_async_context(connect(server, name=name))
        if not guest:
            keep(server, client.token)
        yield client


@asynccontextmanager
async def as_reader(server: str) -> AsyncIterator[Client]:
    """Connects as the remembered player if there is one, and otherwise makes none."""
    async with AsyncExitStack() as stack:
        client = await _as_remembered(stack, server, None)
        client = client or await stack.enter_async_context(connect(server, browse=True))
        remembered.keep_server(server)
        yield client


def keep(server: str, token: str) -> None:
    remembered.keep_server(server)
    if aside := remembered.keep_token(server, token):
        click.echo(f"Your earlier token for this server is now in {aside}.", err=True)


async def _as_remembered(stack: AsyncExitStack, server: str, name: str | None) -> Client | None:
    if token := remembered.token(server):
        try:
            return await stack.enter_async_context(connect(server, name=name, token=token))
        except errors.BadToken:
            click.echo(f"{server} no longer knows the player you were.", err=True)
    return None


async def _ask_name(server: str) -> str | None:
    # Nobody should be asked for a name only to be told that there is no server.
    async with connect(server, browse=True):
        pass
    name: str = click.prompt("Your name (Enter to be given one)", default="", show_default=False)
    return name.strip() or None
