"""A match's results in words."""

from collections import Counter
from collections.abc import Sequence

from plywise.arena.tally import SprtState, Summary


def _elo(summary: Summary) -> str:
    if summary.score is None:
        return "Elo unknown: no pair of games is complete"
    estimate = "+inf" if summary.score else "-inf"
    if summary.elo is not None:
        estimate = f"{summary.elo:+.0f}"
    lower = "-inf" if summary.elo_lower is None else f"{summary.elo_lower:+.0f}"
    upper = "+inf" if summary.elo_upper is None else f"{summary.elo_upper:+.0f}"
    return f"Score {summary.score:.1%}, Elo {estimate} (95%: {lower} to {upper})"


def _sprt(state: SprtState) -> str:
    verdict = {
        None: "undecided",
        "H0": f"H0 accepted, A's lead is nearer {state.elo0:g} Elo than {state.elo1:g}",
        "H1": f"H1 accepted, A's lead is nearer {state.elo1:g} Elo than {state.elo0:g}",
    }[state.accepted]
    return f"SPRT: {verdict}; LLR {state.llr:.2f} ({state.lower:.2f} to {state.upper:.2f})"


def describe_progress(summary: Summary, games: int) -> str:
    parts = [f"{summary.games}/{games}", f"+{summary.wins} ={summary.draws} -{summary.losses}"]
    if summary.forfeits:
        parts.append(f"{len(summary.forfeits)} forfeited")
    if summary.score is not None:
        parts.append(_elo(summary))
    if summary.sprt:
        parts.append(f"LLR {summary.sprt.llr:.2f}")
    return "  ".join(parts)


def describe_match(names: Sequence[str], summary: Summary) -> str:
    unpaired = summary.wins + summary.draws + summary.losses > 2 * sum(summary.pairs) > 0
    lines = [
        f"A: {names[0]}",
        f"B: {names[1]}",
        f"Games: {summary.games}. Different openings: {summary.openings}",
        f"A's wins {summary.wins}, draws {summary.draws}, losses {summary.losses}",
        _elo(summary) + f", from the {sum(summary.pairs)} whole pairs" * unpaired,
    ]
    if summary.mean_margin is not None:
        lines.append(f"Mean margin {summary.mean_margin:+.2f} stones")
    if summary.sprt:
        lines.append(_sprt(summary.sprt))
    if summary.forfeits:
        lines.append(f"Forfeits, left out of the figures above: {len(summary.forfeits)}")
        latest = {(each.player, each.reason): each.detail for each in summary.forfeits}
        counts = Counter((each.player, each.reason) for each in summary.forfeits)
        lines += [
            f"  {count} by {'AB'[player]}, {reason}; last: {latest[player, reason]}"
            for (player, reason), count in counts.items()
        ]
    return "\n".join(lines)
