"""The command line. Each public module here holds one command, named `command`.

They import the API only when they run, which keeps `--help` quick. Other distributions add
commands through the entry-point group `glyphalign.commands`.
"""

from __future__ import annotations

import pkgutil
import warnings
from importlib import import_module
from typing import Any

import click

from glyphalign.errors import GlyphalignWarning, InputError


def _own_commands() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]


def _plugin_commands() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="glyphalign.commands")}


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    click.echo(f"Note: {message}", err=True)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*_own_commands(), *_plugin_commands()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in _own_commands():
            command = import_module(f"{__name__}.{cmd_name}").command
        elif point := _plugin_commands().get(cmd_name):
            command = point.load()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("once", GlyphalignWarning)
            warnings.showwarning = _show_warning
            try:
                return super().invoke(ctx)
            except InputError as error:
                raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="glyphalign")
def main() -> None:
    """Give every word of a transcript its region on the page."""
