"""Networks' files, and how a search comes by one."""

import json
import pickle
import random
import shutil
from dataclasses import replace

import pytest
import xxhash
from networks import random_network, saved
from support import DATA, PBRAIN, Conversation, run

import plywise
from plywise.core.network_choice import choose_network, default_path
from plywise.core.networks import decode

HEAP = DATA / "games" / "heap.py"
KALAH = plywise.game("kalah")


def scores(position, **arguments):
    analysis = plywise.analyse(position, depth=3, lines=3, threads=1, **arguments)
    return [(line.move, line.score.value) for line in analysis.lines]


def signed(body):
    return body + xxhash.xxh3_64_digest(body)


def test_a_file_of_format_1_opens():
    start = plywise.game("kalah:pits=2,stones=9").start()
    file = DATA / "network_format_1.network"
    assert scores(start, network=file) == [("2", 4), ("1", 0)] != scores(start)


def test_a_network_survives_its_file_and_pickling():
    network = random_network(KALAH)
    for copy in (decode(network.content), pickle.loads(pickle.dumps(network))):
        assert (copy, copy.game, copy.weights) == (network, network.game, network.weights)


def test_every_kind_of_damage_is_refused_in_one_line(tmp_path):
    content, chooser = random_network(KALAH).content, random.Random(1)
    damaged = [b"", content + b"\n", content.replace(b"\n", b"\r\n"), pickle.dumps(print)]
    for place in (*range(0, 200, 7), *chooser.sample(range(len(content)), 30)):
        damaged += [
            content[:place],
            content[:place] + bytes([content[place] ^ 4]) + content[place + 1 :],
        ]
    for number, each in enumerate(damaged):
        (path := tmp_path / f"{number}.network").write_bytes(each)
        with pytest.raises(plywise.NetworkError, match=r"^[^\n]*(damaged|no network)[^\n]*$"):
            scores(KALAH.start(), network=path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer Plywise"),
        ({"game": 7}, "header"),
        ({"weights": {"inputs": [-1, 128]}}, "header"),
        ({"weights": {"inputs": [10**30]}}, "length"),
        ({"weights": {"inputs": [128, 384], "outputs": [13, 128]}}, "layers"),
    ],
)
def test_a_checksum_makes_no_header_true(change, cause, tmp_path):
    magic, header, numbers = random_network(KALAH).content[:-8].split(b"\n", 2)
    header = json.dumps(json.loads(header) | change).encode()
    (path := tmp_path / "forged").write_bytes(signed(b"\n".join([magic, header, numbers])))
    with pytest.raises(plywise.NetworkError, match=cause):
        scores(KALAH.start(), network=path)


@pytest.mark.parametrize(
    "change",
    [
        {"slots": 0},
        {"slots": 10**6},
        {"scale": -1},
        {"encodings": [[1, 65, 0, 0]]},
        {"encodings": [[0, 0, 0, 0]]},
        {"encodings": [[0, 4000, 0, 0]] * 2},
        {"encodings": [[0, 5, 2**70, 0]]},
        {"encodings": [[0, 5, 0, 64]]},
        {"encodings": [[0, 1, 0, 0]] * 2000},
        {"encodings": "all"},
    ],
)
def test_no_shape_reaches_compiled_code_unchecked(change, tmp_path):
    network = random_network(game := plywise.game(HEAP))
    path = saved(replace(network, shape=network.shape | change), tmp_path)
    with pytest.raises(plywise.NetworkError, match="shape"):
        choose_network(game, path)


@pytest.mark.parametrize("choice", ["", "a\0b", 3, True, "missing.network", "."])
def test_what_names_no_file_is_refused(choice):
    with pytest.raises(plywise.NetworkError):
        plywise.solve(KALAH.start(), network=choice)


def test_a_network_serves_its_rules_and_no_others(tmp_path):
    path = saved(random_network(KALAH), tmp_path)
    assert choose_network(plywise.game("mancala"), path)
    for name in ("kalah:capture=always", "kalah:pits=5", "relay", "oware", "gomoku", HEAP):
        with pytest.raises(plywise.NetworkError, match="it is for 'kalah:pits=6,capture=facing'"):
            choose_network(plywise.game(name), path)
    path = saved(random_network(plywise.game(HEAP)), tmp_path, "heap.network")
    assert choose_network(plywise.game(shutil.copy(HEAP, tmp_path / "renamed.py")), path)
    with pytest.raises(plywise.NetworkError, match=r"not for heap\.py:stones=20"):
        choose_network(plywise.game(f"{HEAP}:stones=20"), path)


def test_a_named_network_comes_first_and_then_the_users_and_then_the_shipped(own_data, tmp_path):
    start, file = KALAH.start(), saved(random_network(KALAH, 1), tmp_path)
    shipped, named, bare = (scores(start, network=each) for each in (None, file, False))
    plain = scores(start, selective=False)
    default_path(KALAH).parent.mkdir(parents=True)
    default_path(KALAH).write_bytes(random_network(KALAH, 2).content)
    assert len({str(each) for each in (shipped, named, bare, scores(start))}) == 4
    assert (scores(start, network=file), scores(start, network="none")) == (named, bare)
    assert scores(start, selective=False, network=file) == plain
    analysis = plywise.Engine(threads=1, network=file).analyse(start, depth=3, lines=3)
    assert [(line.move, line.score.value) for line in analysis.lines] == named


def test_the_default_of_a_changed_file_is_set_aside_with_one_notice(own_data, tmp_path, caplog):
    game = plywise.game(file := shutil.copy(HEAP, tmp_path))
    default_path(game).parent.mkdir(parents=True)
    default_path(game).write_bytes(random_network(game).content)
    assert choose_network(game) and not caplog.messages
    (tmp_path / "heap.py").write_text(HEAP.read_text().replace("(1, 2, 3)", "(1, 2)"))
    assert [choose_network(plywise.game(file)) for _ in range(2)] == [None, None]
    [notice] = caplog.messages
    assert "set aside: the game's file has changed" in notice
    assert choose_network(plywise.game(shutil.copy(HEAP, tmp_path)))


@pytest.mark.thorough
@pytest.mark.parametrize(
    "command",
    [
        *([name, "relay", "--network"] for name in ("analyse", "solve", "play", "ugi")),
        ["review", DATA / "record_format_1.ply", "--network"],
    ],
    ids=lambda command: command[0],
)
def test_each_command_refuses_a_network_for_other_rules(command, tmp_path):
    result = run(*command, saved(random_network(plywise.game("avalanche")), tmp_path))
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "") and "it is for 'avalanche" in line


@pytest.mark.thorough
def test_two_networks_play_a_match_that_resumes_only_with_them(tmp_path):
    file = saved(random_network(KALAH), tmp_path)
    players = "depth=2", f"depth=2,network={file}"
    command = "match", "kalah", *players, "--games", 20, "--file", tmp_path / "match", "--json"
    assert json.loads(run(*command).stdout)["score"] > 0.8
    saved(random_network(KALAH, 1), tmp_path)
    assert "player B" in run(*command).stderr


@pytest.mark.thorough
def test_the_gomocup_brain_takes_a_network(tmp_path):
    def answer(*arguments):
        with Conversation([PBRAIN, *map(str, arguments)], "MESSAGE") as brain:
            assert brain.ask("START 15") == "OK"
            return brain.ask("INFO max_depth 1", "BOARD", "7,7,2", "8,8,1", "6,8,2", "DONE")

    file = saved(random_network(plywise.game("gomoku")), tmp_path)
    assert answer() != (move := answer("--network", file)) and "ERROR" not in move
    assert "no such file" in answer(f"--network={tmp_path / 'missing'}")


@pytest.mark.thorough
def test_an_untrained_game_is_told_of_training(own_data):
    commands = ("check", HEAP, "--games", 2), ("play", HEAP)
    assert all("plywise train" in run(*each).stdout for each in commands)
    default_path(game := plywise.game(HEAP)).parent.mkdir(parents=True)
    default_path(game).write_bytes(random_network(game).content)
    assert not any("plywise train" in run(*each).stdout for each in commands)
