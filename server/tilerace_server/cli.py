"""The `tilerace-server` command.

Commands import what they need themselves, since every thinker's process imports this module.
"""

import sys
from typing import Any

import click

from tilerace_server.flags import flags_for, settings_from
from tilerace_server.startup import CannotStart


@click.group(epilog="Every flag is also a variable: --redis-url is TILERACE_REDIS_URL.")
@click.version_option(package_name="tilerace")
def commands() -> None:
    """Run and look after a Tilerace server."""


@commands.command()
@flags_for()
def serve(**flags: Any) -> None:
    """Serve races and the daily until stopped."""
    from tilerace_server import serving

    serving.serve(settings_from(flags))


def main() -> None:
    """Whatever the operator can mend is reported in one line."""
    try:
        commands(standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as help:
        help.show()
        sys.exit(help.exit_code)
    except click.ClickException as problem:
        sys.exit(f"tilerace-server: {problem.format_message()}")
    except CannotStart as problem:
        sys.exit(f"tilerace-server: {problem}")
    except click.Abort:
        sys.exit(130)
