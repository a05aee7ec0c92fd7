"""A review's reasons, annotated records, warnings, exercises and puzzles."""

import io
import json
from dataclasses import replace

import pytest
from support import perfect_move_value, random_game, run

import plywise
from plywise.cli.play import play
from plywise.playing.annotating import annotated, describe_verdict
from plywise.playing.exercises import PuzzleSeries, mistakes_in
from plywise.playing.puzzles import PuzzleFinder
from plywise.playing.review import judge_move, review_game
from plywise.playing.saved_review import load_review, save_review, verdicts_of
from plywise.records.library import Library

pytestmark = pytest.mark.usefixtures("unhurried_coach")
GOMOKU = plywise.game("gomoku")
PAWNS = plywise.game("pawns:files=3,ranks=3")
LOST_AT_SIX = "h8 h9 i8 i9 j8 a1 k8 l8 g8"


def review(game, moves, position=None, **limits):
    game = plywise.game(game)
    record = plywise.Record.of(game.position(position) if position else game.start(), moves)
    return record, review_game(plywise.Engine(threads=1), record, limits or {"nodes": 20_000})


@pytest.mark.parametrize(
    ("game", "position", "moves", "reason"),
    [
        ("kalah", "0,0,0,7,1,0/20/0,1,0,0,0,0/20 s", "5", "this lets north capture 8"),
        ("kalah", "1,0,0,0,0,3/20/1,1,1,1,6,1/20 s", "6", "this misses a capture of 7"),
        ("gomoku", None, "h8 h9 i8 i9 j8 a1", "this lets black win by fours"),
        ("gomoku", None, "h8 g8 i8 i9 j8 j9 k8 a5", "this lets black win at once"),
        ("gomoku", None, "h8 a1 i8 a3 j8 a5 k8 g8 o1", "this misses a win at once"),
        ("gomoku", None, "h8 a1 i8 a3 j8 a5 k8 a7 h9", " wins sooner"),
        ("pawns:files=3,ranks=3", None, "a1a2", "b1b2 holds out longer"),
        (
            "pawns:files=3,ranks=3",
            None,
            "a1a2 c3c2",
            "this misses a win in 3 plies, and lets white win at once",
        ),
    ],
)
def test_a_verdict_says_why(game, position, moves, reason):
    assert reason in review(game, moves, position)[1].moves[-1].reason


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["kalah:pits=3,stones=3", "pawns", "gomoku:size=7", "oware"])
def test_every_worse_move_has_a_reason_and_two_legal_lines(name):
    worse = 0
    for seed in range(3):
        positions, moves = random_game(name, seed)
        for position, verdict in zip(positions, review(name, moves[:25])[1].moves, strict=False):
            assert bool(verdict.reason) == (verdict.grade not in ("best", "forced"))
            if verdict.reason:
                worse += 1
                assert (verdict.line[0], verdict.best_line[0]) == (verdict.move, verdict.best)
                ends = [position.play(line).outcome() for line in (verdict.line, verdict.best_line)]
                for end, score in zip(ends, (verdict.score, verdict.best_score), strict=True):
                    if score.proven and score.plies:
                        assert (end.winner == position.turn) == (score.result == "win")
    assert worse > 5


def test_a_proven_win_stays_on_the_graph_until_a_fault():
    """A book proves that this first move wins, but no quick search proves the later positions."""
    start, moves = plywise.game("kalah").start(), ["2"]
    while len(moves) < 12:
        moves.append(plywise.analyse(start.play(moves), nodes=100_000, threads=1).best)
    record, limits = plywise.Record.of(start, moves), {"nodes": 100_000, "books": True}
    verdicts = review_game(plywise.Engine(threads=1), record, limits).moves
    doubts = [
        each.ply
        for each in verdicts[1:]
        if each.side == 0 and (each.cost >= 2 or each.score.value <= 0)
    ]
    before = verdicts[: min(doubts, default=13) - 1]
    assert before[0].score.proven and any(each.score.result is None for each in before)
    assert {each.chance for each in before} == {100}


def test_a_fault_lets_the_graph_fall():
    chances = [each.chance for each in review("gomoku", "h8 h9 i8 i9 j8 a1 o1")[1].moves]
    assert chances[-2] == 100 and chances[-1] < 100


def test_a_forced_move_is_followed_by_its_neighbours():
    lines = plywise.analyse(GOMOKU.start().play("h8 g8 i8 a5 j8 h10 k8"), depth=3, lines=4).lines
    assert lines[0].move == "l8" and {line.move for line in lines[1:]} == {"l9", "m8", "l7"}


@pytest.mark.thorough
@pytest.mark.parametrize("suffix", ["ply", "sgf"])
def test_a_review_is_exported_with_its_comments_and_lines(tmp_path, suffix):
    (source := tmp_path / "game.txt").write_text(LOST_AT_SIX)
    command = "review", source, "--game", "gomoku", "--depth", 4, "--out"
    printed = run(*command, out := tmp_path / f"notes.{suffix}").stdout
    [notes] = plywise.read_games(out)
    remark = notes.root.end().line()[5].comment
    assert remark.startswith("6. White's a1 was a blunder: this lets black win by fours. Best was")
    assert remark in printed and notes.moves == LOST_AT_SIX.split()
    assert any(line[5:6] in (["g8"], ["k8"]) for line in notes.variations)
    refusal = run(*command, out)
    assert refusal.returncode == 2 and "--force" in refusal.stderr and not refusal.stdout
    assert "end its name in" in run(*command, tmp_path / "notes.doc").stderr


def test_annotating_changes_neither_the_record_nor_its_main_line():
    record, found = review("gomoku", "h8 h9 i8 i9 j8 a1")
    record.root.end().comment = "Mine"
    notes = annotated(annotated(record, found.moves), found.moves)
    assert notes.moves == record.moves and not record.variations
    assert notes.root.end().comment == f"Mine\n{describe_verdict(GOMOKU, found.moves[-1])}"
    assert any(GOMOKU.start().play(line).outcome() for line in notes.variations)


def test_a_saved_review_opens_with_or_without_reasons(tmp_path):
    library, (record, found) = Library(tmp_path / "games.sqlite"), review("gomoku", LOST_AT_SIX)
    [number] = library.add([record])
    save_review(library, number, record, found)
    saved = load_review(library, number, record)
    assert verdicts_of(saved) == found.moves
    for fields in saved["moves"]:
        del fields["reason"], fields["line"], fields["best_line"]
    bare = [replace(each, reason="", line=[], best_line=[]) for each in found.moves]
    assert verdicts_of(saved) == bare


def test_a_mistake_is_mended_by_any_good_move():
    record, found = review("pawns:files=3,ranks=3", "a1a2 c3c2 a2b3")
    assert not mistakes_in(record, found.moves, [0])
    [exercise] = mistakes_in(record, found.moves, [1])
    position, engine = PAWNS.start().play(exercise.moves), plywise.Engine(threads=1)
    assert exercise.moves == ["a1a2"]
    for move in position.moves():
        attempt = exercise.attempt(engine, move)
        assert attempt.is_right == (perfect_move_value(position, move) > 0)
        assert attempt.line[0] == move


def test_a_warning_comes_once_for_a_move(monkeypatch, capsys):
    def printed(warn):
        monkeypatch.setattr("sys.stdin", io.StringIO("c3c2\nc3c2\nq\n"))
        play(str(PAWNS), side="both", moves="a1a2", warn=warn)
        return capsys.readouterr().out

    before, after = printed(True).split("Careful with c3c2: this misses")
    assert "Black plays c3c2" not in before and "Black plays c3c2" in after
    assert "Careful" not in printed(False)
    assert judge_move(plywise.Engine(), PAWNS.start(), "a1a2").grade == "good"


def sign(value):
    return (value > 0) - (value < 0)


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["kalah:pits=3,stones=3", "pawns:files=3,ranks=4"])
def test_a_puzzle_has_one_solution_by_plain_minimax(name):
    series, keys = PuzzleSeries(PuzzleFinder(game := plywise.game(name), 1), None), set()
    for _ in range(5):
        puzzle = series.next_puzzle()
        position = game.position(puzzle.position).play(puzzle.moves)
        results = {move: sign(perfect_move_value(position, move)) for move in position.moves()}
        goal = results.pop(puzzle.solution)
        assert goal == {"win": 1, "draw": 0}[puzzle.goal] and max(results.values()) < goal
        assert position.turn == puzzle.side and puzzle.line[0] == puzzle.solution
        assert (
            puzzle.difficulty == ("easy", "medium", "hard")[(puzzle.depth > 5) + (puzzle.depth > 9)]
        )
        keys.add(puzzle.key)
    assert len(keys) == 5


def wins_by_fours(position, move):
    """An oracle on the rules alone: every move of the attacker must leave a five to make."""
    after = position.play(move)
    if after.outcome():
        return True
    threats = [each for each in position.story(move).phrases if each.startswith("threatens")]
    if not threats or any("makes" in str(after.story(each).phrases) for each in after.moves()):
        return False
    blocked = after.play(threats[0].split()[3])
    return any(wins_by_fours(blocked, each) for each in blocked.moves())


def test_a_saved_game_gives_its_puzzle_once(tmp_path):
    game, library = plywise.game("gomoku:size=9"), Library(tmp_path / "games.sqlite")
    moves = "b2 a2 c2 i9 d2 i7 e3 g9 e4 a9"
    [number, _] = library.add(
        [plywise.Record.of(game.start(), moves), plywise.Record(PAWNS.start())]
    )
    series = PuzzleSeries(PuzzleFinder(game), library, "saved")
    puzzle = series.next_puzzle()
    position = game.start().play(puzzle.moves)
    assert (puzzle.saved, puzzle.goal) == (number, "win by fours")
    assert [move for move in position.moves() if wins_by_fours(position, move)] == [puzzle.solution]
    assert series.next_exercise().startswith("No further puzzle was found in your saved games")


@pytest.mark.thorough
def test_the_command_prints_puzzles_of_a_difficulty():
    command = "puzzles", "pawns", "--from", "self-play", "--seed", 1
    found = json.loads(run(*command, "--difficulty", "Medium", "--count", 2, "--json").stdout)
    assert [each["difficulty"] for each in found["puzzles"]] == ["medium"] * 2
    assert "to move and win (" in run(*command, "--count", 1).stdout


@pytest.mark.thorough
@pytest.mark.parametrize(
    "flags",
    [["--from", "x"], ["--difficulty", "x"], ["--count", "0"], ["--count", "1.5"], ["--time", "0"]],
)
def test_bad_flags_of_puzzles_get_one_line(flags):
    refusal = run("puzzles", "pawns", *flags)
    [line] = refusal.stderr.splitlines()
    assert refusal.returncode == 2 and f"{flags[0][2:]} cannot be" in line
