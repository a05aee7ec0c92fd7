"""The `serve` command. It imports late, to keep `--help` quick."""

from typing import Annotated

import typer

from plywise.cli import options


def serve(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME", help="Games to offer ahead of the usual ones."),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8464,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. Beyond loopback, it needs --token."),
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", envvar="PLYWISE_TOKEN", help="A secret that every request must carry."
        ),
    ] = None,
    searches: Annotated[
        int, typer.Option(metavar="N", min=2, max=64, help="The most searches at one time.")
    ] = 4,
    threads: Annotated[
        int | None, options.numeric("N", "For each search. [default: all cores but one]")
    ] = None,
    memory: Annotated[
        str, typer.Option(metavar="SIZE", help="The most that all searches' tables take together.")
    ] = "512M",
) -> None:
    """Play and analyse in the browser. Games are saved as they go."""
    from plywise.web.server import run
    from plywise.web.settings import Settings

    settings = Settings.checked(games or [], host, token, searches, threads, memory)
    run(settings, port, opens_browser=not no_browser)
