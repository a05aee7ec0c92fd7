"""Levels, evaluations, many analyses, reviews, matches and walks through records, from Python."""

import dataclasses
import json

import pandas
import pytest
from support import TIC_TAC_TOE, random_game, run

import plywise

MANCALA = plywise.game("mancala")
POSITIONS, MOVES = random_game("mancala", 3)


def timeless(analysis):
    return dataclasses.replace(analysis, seconds=0)


@pytest.mark.thorough
@pytest.mark.parametrize("limits", [{"depth": 8, "lines": 2}, {"level": 2, "seed": 5}])
def test_many_analyses_are_those_of_one_at_a_time(limits):
    expected = [timeless(plywise.analyse(each, threads=1, **limits)) for each in POSITIONS]
    found = plywise.analyse_many(iter(POSITIONS * 4), threads=2, **limits)
    assert list(map(timeless, found)) == expected * 4


def test_rows_make_a_table():
    analyses = plywise.analyse_many(POSITIONS, depth=2)
    table = pandas.DataFrame(each.row() for each in analyses)
    assert table["value"][:-1].tolist() == [each.lines[0].score.value for each in analyses[:-1]]
    assert table["pv"][0].split() == analyses[0].lines[0].pv
    assert table["best"].isna().tolist() == [False] * len(MOVES) + [True]
    assert table["value"].dtype.kind == "f" and table["nodes"].dtype.kind == "i"


def test_no_positions_have_no_analyses():
    assert plywise.analyse_many([], depth=1) == []


def test_a_seed_repeats_a_level_on_any_engine():
    engine = plywise.Engine(threads=2)
    for position in POSITIONS[::4]:
        engine.analyse(position, depth=8)
        for level in (1, 7):
            alone = plywise.analyse(position, level=level, seed=1)
            assert timeless(engine.analyse(position, level=level, seed=1)) == timeless(alone)
            assert alone.best in (position.moves() or [None])


def test_lower_levels_lose_more_stones():
    def costs(position):
        lines = plywise.analyse(position, depth=8, lines=6, threads=1).lines
        values = {line.move: line.score.value for line in lines}
        moves = (plywise.analyse(position, level=level, seed=1).best for level in (1, 4, 7))
        return [lines[0].score.value - values[move] for move in moves]

    low, middle, high = map(sum, zip(*map(costs, POSITIONS[:-1]), strict=True))
    assert low > middle > high


def test_the_evaluation_is_what_a_search_finds_at_its_leaves():
    checked = 0
    for position in POSITIONS[:20]:
        [line] = plywise.analyse(position, depth=1, tables=False).lines
        if len(line.pv) == 1 and not line.score.proven:
            assert abs(plywise.evaluate(position.play(line.move)) + line.score.value) <= 0.5
            checked += 1
    assert checked >= 3


def test_with_no_network_the_evaluation_is_the_lead():
    for position in POSITIONS:
        stores = position.array()[:, -1]
        lead = stores[position.turn] - stores[1 - position.turn]
        assert plywise.evaluate(position, network=False) == lead
    assert plywise.evaluate(POSITIONS[-1]) == lead


def test_other_games_are_evaluated(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    start, gomoku = plywise.game(TIC_TAC_TOE).start(), plywise.game("gomoku:size=9").start()
    assert plywise.evaluate(start) == 0
    assert plywise.evaluate(start.play("1 4 2 5 3")) == -32000
    assert plywise.evaluate(gomoku.play("e5 a1 f5 a9")) > 0 > plywise.evaluate(gomoku.play("e5"))


@pytest.mark.thorough
def test_a_review_is_that_of_the_command(tmp_path):
    record = plywise.Record.of(MANCALA.start(), MOVES)
    plywise.write_games(path := tmp_path / "game.ply", [record])
    [printed] = json.loads(run("review", path, "--depth=4", "--threads=1", "--json").stdout)[
        "games"
    ]
    review = plywise.review(record, depth=4, threads=1)
    assert [dataclasses.asdict(each) for each in review.moves] == printed["moves"]


@pytest.mark.thorough
def test_a_match_is_that_of_the_command_and_stores_nothing(own_data, tmp_path):
    result = plywise.match("mancala", "depth=3", "level=1", games=6, seed=4, jobs=1, sprt=(0, 50))
    assert not (tmp_path / "data").exists()
    flags = "--games=6", "--seed=4", "--jobs=1", "--sprt=0,50", "--json"
    printed = json.loads(run("match", "mancala", "depth=3", "level=1", *flags).stdout)
    assert dataclasses.asdict(result.summary).items() <= printed.items()
    winners = [
        each.players[each.outcome.winner]
        for each in result.records
        if each.outcome.winner is not None
    ]
    assert winners.count("depth=3") == result.summary.wins > 0


@pytest.mark.thorough
def test_a_tournament_is_resumed_from_its_file(tmp_path):
    def play(games):
        players, file = ["random", "random:name=b", "depth=4"], tmp_path / "match.sqlite"
        lines = ["1", [2, 3]]
        return plywise.match(MANCALA, *players, games=games, openings=lines, file=file, jobs=1)

    first, second = play(2), play(4)
    assert [each.moves for each in second.records[:6]] == [each.moves for each in first.records]
    assert second.records[-1].moves[:2] == ["2", "3"]
    assert list(second.pairings) == [(0, 1), (0, 2), (1, 2)]
    assert (second.standings[0].name, second.standings[0].games) == ("depth=4", 8)


def test_a_walk_visits_each_position_with_its_comment(tmp_path):
    text = "(;GM[4]SZ[15]C[Start];B[hh](;W[ig]C[Usual];B[gg])(;W[aa]C[Poor]))"
    (tmp_path / "game.sgf").write_text(text)
    [record] = plywise.read_games(tmp_path / "game.sgf")
    lines = ["", "h8", "h8 i9", "h8 i9 g9", "h8 a15"]
    assert [visit.position for visit in record.walk()] == list(map(record.start.play, lines))
    assert [(visit.ply, visit.move, visit.comment) for visit in record.walk()][-3:] == [
        (2, "i9", "Usual"),
        (3, "g9", ""),
        (2, "a15", "Poor"),
    ]
    assert record.positions == list(map(record.start.play, lines[:4]))
    assert record.comments == ["Start", "", "Usual", ""]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plywise.analyse(POSITIONS[0], level=11), "level cannot be 11"),
        (lambda: plywise.analyse(POSITIONS[0], level=1, lines=2), "takes no lines"),
        (lambda: plywise.analyse("3 6", level=1), "is not a position"),
        (lambda: plywise.evaluate(MANCALA), "is not a position"),
        (lambda: plywise.analyse_many(POSITIONS[0]), "use a list of positions"),
        (lambda: plywise.analyse_many([POSITIONS[0], None]), "None is not a position"),
        (lambda: plywise.analyse_many([], depth=0), "depth cannot be 0"),
        (lambda: plywise.analyse_many(POSITIONS, network="missing"), "cannot use the network"),
        (lambda: plywise.review("game.ply"), "is not a record"),
        (lambda: plywise.match("mancala", "random"), "give two or more"),
        (lambda: plywise.match("mancala", "random", print), "give two or more"),
        (lambda: plywise.match("mancala", "random", "random", games=3), "an even number"),
        (lambda: plywise.match("mancala", "random", "random", openings="1"), "a list of lines"),
        (lambda: plywise.match("mancala", "random", "random", file=3), "name a file"),
        (lambda: plywise.match(None, "random", "random"), "unknown game"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(plywise.Error, match=message):
        call()
