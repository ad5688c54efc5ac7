"""`tilerace me`: who the user is on a server, and carrying that between devices."""

import click

from tilerace_client import connect
from tilerace_client.addresses import parse_link
from tilerace_client.cli.visits import as_player, chosen_server, keep, run, with_server
from tilerace_client.wording import plain


@click.command()
@click.option("--name", help="Change your name.")
@click.option("--link", "wants_link", is_flag=True, help="Print the secret link that is you.")
@click.option("--use", "asks_link", is_flag=True, help="Paste such a link from another device.")
@with_server
def me(name: str | None, wants_link: bool, asks_link: bool) -> None:
    """Show or change who you are, or carry it to another device."""
    # Asked for, not an argument, so that the secret stays out of the shell's history.
    pasted = click.prompt("Your link", hide_input=True, err=True) if asks_link else ""

    async def visit() -> None:
        link = parse_link(pasted)
        server = chosen_server(link.server)
        if link.key:
            async with connect(server, token=link.key):
                keep(server, link.key)
        async with as_player(server, name) as client:
            click.echo(plain(f"You are {client.player.name} at {server}."), err=wants_link)
            if wants_link:
                click.echo(plain(f"{server}/#/iam/{client.token}"))

    run(visit())
