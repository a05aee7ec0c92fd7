"""The `match` command."""

import contextlib
import dataclasses
import json
import signal
import sys
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plywise.cli import files, options

if TYPE_CHECKING:
    from plywise.arena.match import Results

_REDRAW_SECONDS = 0.25
_PLAYER_HELP = (
    "plywise, plywise:depth=6, level=3, classic:depth=9, random, gomocup:COMMAND or ugi:COMMAND. "
    "Settings go before a command: ugi:time=0.5,name=other,./engine --flag"
)


def match(
    game: options.GameName,
    first: Annotated[str, typer.Argument(metavar="A", help=_PLAYER_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="The same.")],
    others: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[C ...]", help="More players, for a tournament.", show_default=False
        ),
    ] = None,
    games: Annotated[
        int | None,
        options.numeric("N", "An even number, for each pairing. [default: 100; 20000 with --sprt]"),
    ] = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="A meets each other player, and they meet only A.")
    ] = False,
    clock: options.Clock = None,
    time: options.Time = None,
    depth: options.Depth = None,
    nodes: options.Nodes = None,
    openings: Annotated[
        typer.FileText | None,
        typer.Option(metavar="FILE", help="An opening a line. [default: generated]", **files.TEXT),
    ] = None,
    swap2: Annotated[
        bool, typer.Option("--swap2", help="Gomoku: the players open by Swap2, in turn.")
    ] = False,
    pie: options.Pie = False,
    taraguchi: options.Taraguchi = False,
    seed: Annotated[int, options.numeric("N", "Decides the openings and random choices.")] = 0,
    jobs: Annotated[
        int | None,
        options.numeric("N", "Games at once. [default: as the cores or the cluster allow]"),
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="ELO0,ELO1[,ALPHA,BETA]", help="Stop once it is clear which is nearer A's lead."
        ),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option("--file", metavar="FILE", help="Keep the match here, or resume it from here."),
    ] = None,
    export: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the games here: .ply, .sgf, .sav, .lib, or else lines of JSON. "
            "An old file is kept as FILE.bak.",
            readable=False,
        ),
    ] = None,
    cluster: options.ClusterAddress = None,
    as_json: options.Json = False,
) -> None:
    """Play engines against each other, and measure the differences.

    The limits are for each move of a player that has none of its own; the default is 0.1 s.
    Run the same command again to resume a match that was broken off.
    """
    from plywise.arena.export import check_export, export_games
    from plywise.arena.planning import plan_match, read_players
    from plywise.arena.pool import open_pool
    from plywise.arena.store import Store, open_default
    from plywise.arena.tally import Tally
    from plywise.games import catalogue
    from plywise.search.limits import check_limits
    from plywise.terminal.match_report import describe_progress
    from plywise.terminal.status import status_line

    chosen, texts = catalogue.game(game), [first, second, *(others or ())]
    players = read_players(chosen, texts, clock, time=time, depth=depth, nodes=nodes)
    check_limits(jobs=jobs)
    contest, games, tally = plan_match(
        chosen,
        players,
        games=games,
        seed=seed,
        gauntlet=gauntlet,
        sprt=sprt,
        rule=options.opening_rule(swap2=swap2, pie=pie, taraguchi=taraguchi),
        openings=files.read_text(openings) if openings else None,
    )
    if export:
        inputs = {"--file": file, "--openings": Path(openings.name) if openings else None}
        check_export(export, chosen, inputs)
    names = [player.name for player in players]

    store = Store(file, contest.definition()) if file else open_default(contest.definition())
    with contextlib.closing(store):
        for record in store.records():
            tally.add(record)
        resumed, redrawn, interrupted = len(tally.records), 0.0, False

        def redraw() -> None:
            nonlocal redrawn
            if monotonic() - redrawn > _REDRAW_SECONDS:
                show(
                    describe_progress(tally.summary(), games)
                    if isinstance(tally, Tally)
                    else f"{len(tally.records)}/{games * len(contest.pairings)}"
                )
                redrawn = monotonic()

        try:
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            if cluster is None:
                contest.prepare()
            with (
                open_pool(chosen, players, jobs, cluster) as pool,
                status_line("Starting the match") as show,
            ):
                contest.play(games, pool, store, tally, redraw)
        except KeyboardInterrupt:
            interrupted = True

    figures, words = _sum_up(names, tally)
    if as_json:
        facts = {"game": str(chosen), "players": names, "file": str(store.path), "resumed": resumed}
        report = json.dumps(facts | figures)
    else:
        report = f"{words}\nKept in {store.path}"
        report += f" ({resumed} games from an earlier run)" * bool(resumed)
        report += "\nInterrupted. Run the same command again to go on." * interrupted
    try:
        if export:
            export_games(export, contest, tally, lambda news: print(news, file=sys.stderr))
    finally:  # neither the export nor the report is lost because the other fails
        print(report)
    if interrupted:
        raise KeyboardInterrupt


def _sum_up(names: list[str], tally: "Results") -> tuple[dict[str, Any], str]:
    """The results for JSON, and in words."""
    from plywise.arena.tally import Tally
    from plywise.terminal.match_report import describe_match, describe_tournament

    if isinstance(tally, Tally):
        summary = tally.summary()
        return dataclasses.asdict(summary), describe_match(names, summary)
    standings, summaries = tally.standings(), tally.summaries()
    figures = {
        "games": len(tally.records),
        "standings": list(map(dataclasses.asdict, standings)),
        "pairings": [
            {"players": key} | dataclasses.asdict(each) for key, each in summaries.items()
        ],
    }
    return figures, describe_tournament(standings, summaries)
