"""Split solves on simulated workers, and solves and matches on a real Dask cluster on loopback."""

import contextlib
import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from functools import partial

import pytest
import simulated_crew
from distributed import Client
from distributed.comm import CommClosedError
from support import COMMAND, TIC_TAC_TOE, claimed_value, random_game, run, vectors

import plywise
from plywise.cluster import Cluster, connect
from plywise.search.limits import Budget

pytestmark = pytest.mark.thorough

# Without a table, this takes tens of slices.
LONG = ["solve", "kalah:pits=5,stones=4", "--no-tables", "--memory", "64M", "--json"]
LONG_MARGIN = 10
NO_WORKER = "The cluster has no worker left; waiting\n"
# The command line. Once it starts a job that meets a condition, it waits for its input to end.
HOLDING = """
import sys
from plywise.cli.main import main
from plywise.search.split.remote import RemoteCrew
start = RemoteCrew.start
def start_and_hold(crew, seat, job):
    start(crew, seat, job)
    if {condition}:
        sys.stdin.read()
RemoteCrew.start = start_and_hold
sys.exit(main())
"""
DYING_IN_A_JOB = """
from plywise.search.split.jobs import Hand
Hand.perform = lambda *_: __import__("os")._exit(9)
"""


@pytest.fixture
def small_slices(monkeypatch):
    monkeypatch.setattr("plywise.search.split.manager.LEAST_SLICE", 300)


def facts(solution):
    values = [solution, *solution.moves.values()]
    return solution.status, [(value.result, value.margin, value.plies) for value in values]


@pytest.mark.parametrize("workers", [1, 5])
@pytest.mark.parametrize(
    "name", ["kalah:pits=4,stones=3", "relay:pits=4,stones=2", "pawns:files=4,ranks=5"]
)
def test_a_split_solve_has_the_values_of_a_plain_one(small_slices, name, workers):
    for position in [*random_game(name, 1)[0][:2], random_game(name, 1)[0][-1]]:
        every_move = position.turn == 0
        solution, _ = simulated_crew.solve(position, workers, every_move=every_move)
        assert facts(solution) == facts(plywise.solve(position, every_move=every_move))
        final = position.play(solution.pv)
        sign = 1 if final.turn == position.turn else -1
        reached = sign * claimed_value(plywise.solve(final))
        assert reached - (solution.plies or 0) * (reached // 1000) == claimed_value(solution)
        weak, _ = simulated_crew.solve(position, workers, weak=True)
        assert weak.result == solution.result


def test_gomoku_splits_too(small_slices):
    position = plywise.game("gomoku").start().play(vectors("gomoku_wins")[40]["moves"])
    solution, crew = simulated_crew.solve(position, 3)
    assert solution.result == "win" and any(job.kind == "survey" for job in crew.jobs)
    assert position.play(solution.pv).outcome().winner == position.turn
    assert len(solution.pv) <= solution.plies


def test_transpositions_share_a_node_and_needless_work_is_cancelled(small_slices):
    _, crew = simulated_crew.solve(plywise.game("pawns:files=4,ranks=5").start(), 8)
    split = {job.position for job in crew.jobs if job.kind == "survey"}
    children = [position.play(move) for position in split for move in position.moves()]
    transposed = {child for child in children if children.count(child) > 1}
    assert transposed and crew.cancelled
    for child in transposed:  # each job on it takes up from the bounds of the last
        jobs = [job for job in crew.jobs if job.position == child and job.kind == "prove"]
        gaps = [job.standing["upper"] - job.standing["lower"] for job in jobs]
        assert gaps == sorted(gaps, reverse=True)


def test_a_resumed_solve_keeps_the_results_of_its_subtrees(small_slices, tmp_path):
    start, path = plywise.game("kalah:pits=5,stones=3").start(), tmp_path / "kept"
    whole, _ = simulated_crew.solve(start, 4)
    stopped, _ = simulated_crew.solve(
        start, 4, checkpoint=path, budget=Budget(nodes=whole.nodes * 3 // 4)
    )
    resumed, _ = simulated_crew.solve(start, 4, checkpoint=path)
    assert (stopped.status, resumed.margin) == ("stopped", whole.margin)
    assert resumed.nodes < 0.8 * whole.nodes
    assert plywise.solve(start, checkpoint=path).margin == whole.margin


def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def running(*command, stderr=subprocess.DEVNULL, **options):
    with subprocess.Popen(command, stderr=stderr, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def dask(*arguments):
    only_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    return running(sys.executable, "-m", "dask", *arguments, *only_loopback)


def worker(address):
    return dask("worker", address, "--nthreads", "1", "--no-nanny")


@contextlib.contextmanager
def small_cluster():
    """Its address, and its scheduler's process. It has one worker."""
    port = unused_port()
    address = f"tcp://127.0.0.1:{port}"
    with dask("scheduler", "--port", str(port)) as scheduler, worker(address):
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=60)
        yield address, scheduler


@pytest.fixture(scope="module")
def cluster():
    """Its address, and a client of our own. It has two workers."""
    with (
        small_cluster() as (address, _),
        worker(address),
        Client(address, timeout=60, set_as_default=False) as client,
    ):
        client.wait_for_workers(2, timeout=60)
        yield address, client


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def header_of(checkpoint):
    return json.loads(checkpoint.read_bytes().split(b"\n")[1]) if checkpoint.exists() else {}


def test_a_cluster_solves_as_one_machine_does(cluster, monkeypatch):
    monkeypatch.setattr("plywise.search.split.manager.LEAST_SLICE", 10_000)
    for name in ("kalah:pits=5,stones=3", "pawns:files=5,ranks=5", TIC_TAC_TOE):
        start = plywise.game(name).start()
        alone = plywise.solve(start, every_move=True)
        assert facts(plywise.solve(start, every_move=True, cluster=cluster[0])) == facts(alone)


def test_a_cluster_plays_the_games_that_one_machine_does(cluster, tmp_path):
    def games(*more):
        arguments = ["mancala", "depth=4,tables=false", "level=3", "--games", 6]
        assert run("match", *arguments, "--export", tmp_path / "games", *more).returncode == 0
        lines = (tmp_path / "games").read_text().splitlines()
        return [json.loads(line) | {"seconds": 0} for line in lines]

    assert games("--cluster", cluster[0]) == games("--jobs", 1)


def test_a_cluster_plays_a_tournament_on_clocks(cluster):
    def standings(*flags):
        players = "nodes=300", "nodes=30", "random"
        result = run("match", "mancala", *players, "--games", 4, "--clock", 9999, *flags, "--json")
        return json.loads(result.stdout)["standings"]

    assert standings("--cluster", cluster[0]) == standings("--jobs", 1)


def test_a_cluster_builds_a_book(cluster, own_data):
    game = "kalah:pits=4,stones=3"
    built = run("books", "build", game, "--turns", 2, "--cluster", cluster[0], "--json")
    assert json.loads(built.stdout)["status"] == "built"
    start = plywise.game(game).start()
    known, proven = (plywise.solve(start, every_move=True, books=each) for each in (True, False))
    assert known.from_book and known.moves == proven.moves


def test_a_cluster_trains_and_its_workers_need_no_copy_of_a_network(cluster, tmp_path):
    file, address = tmp_path / "three.network", cluster[0]
    game = "kalah:pits=3,stones=3"
    trained = run("train", game, "--time", 1, "--out", file, "--cluster", address, "--json")
    assert json.loads(trained.stdout)["rounds"][-1]["positions"] > 0
    start = plywise.game(game).start()
    assert plywise.solve(start, network=file, cluster=address).margin == plywise.solve(start).margin


def test_a_solve_outlives_a_worker_and_its_client(cluster, tmp_path):
    (address, client), path = cluster, tmp_path / "kept"

    def solve_held_when(condition):
        script = HOLDING.format(condition=condition)
        command = [sys.executable, "-c", script, *LONG, "--cluster", address, "--checkpoint", path]
        return running(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    with solve_held_when("len(crew._jobs) > 1") as first:
        wait_until(lambda: len(header_of(path).get("proofs", ())) > 1)
        assert first.poll() is None
    with worker(address) as doomed:
        client.wait_for_workers(3, timeout=60)
        [victim] = [name for name, pid in client.run(os.getpid).items() if pid == doomed.pid]
        client.run(exec, DYING_IN_A_JOB, workers=[victim])
        with solve_held_when(f"seat[0] == {victim!r}") as second:
            assert doomed.wait(120) == 9
            assert second.poll() is None
            solution = json.loads(second.communicate()[0])
    assert (solution["status"], solution["margin"]) == ("solved", LONG_MARGIN)


def lose_the_scheduler(arguments, has_begun, how):
    with small_cluster() as (address, scheduler):
        command = [*COMMAND, *map(str, arguments), "--cluster", address]
        with running(*command, stderr=subprocess.PIPE, text=True) as process:
            wait_until(has_begun)
            getattr(scheduler, how)()
            # A worker that is stopped along with its scheduler may be missed first.
            errors = process.communicate(timeout=120)[1].replace(NO_WORKER, "")
    [line] = errors.splitlines()
    assert process.returncode == 2 and f"the scheduler at {address} has gone" in line


@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_a_match_that_loses_its_scheduler_says_so_and_keeps_its_games(how, tmp_path):
    path = tmp_path / "kept"
    arguments = ["match", "kalah", "random", "random", "--file", path, "--games"]
    lose_the_scheduler(
        [*arguments, 100_000], lambda: path.exists() and path.stat().st_size > 4 * 4096, how
    )
    with contextlib.closing(sqlite3.connect(path)) as database:
        [(games,)] = database.execute("SELECT count(*) FROM games")
    assert json.loads(run(*arguments, 2, "--json").stdout)["resumed"] == games > 2


def test_a_broken_connection_means_that_the_scheduler_has_gone():
    class UnawareClient:
        status = "running"

        def nthreads(self):
            raise CommClosedError

        result = nthreads

    cluster = Cluster(client := UnawareClient(), "here")
    for call in (cluster.seats, partial(cluster.result_of, client)):
        with pytest.raises(plywise.ClusterError, match="the scheduler at here has gone"):
            call()


def test_a_solve_that_loses_its_scheduler_says_so_and_keeps_its_checkpoint(tmp_path):
    path = tmp_path / "kept"
    arguments = ["solve", "kalah", "--no-tables", "--memory", "64M", "--checkpoint", path]
    lose_the_scheduler(arguments, lambda: header_of(path).get("nodes"), "kill")
    resuming = f"after {header_of(path)['nodes']:,} nodes"
    assert resuming in run(*arguments, "--time", 0.01, "--threads", 1).stderr


def test_a_job_outlives_every_worker_and_more_than_dask_allows(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "1")
    lives = [tmp_path / str(number) for number in range(5)]
    for life in lives:
        life.touch()
    # Each worker that finds a life left takes it, and dies.
    code = "[(life.unlink(), __import__('os')._exit(1)) for life in lives if life.exists()] or 42"
    with small_cluster() as (address, _), connect(address) as ours:
        future = ours.submit(partial(eval, code, {"lives": lives}), ours.seats()[0])
        wait_until(lambda: not ours.seats())
        for life in lives[1:]:
            with worker(address) as doomed:
                wait_until(lambda: future.done() or doomed.poll() is not None)
            assert not life.exists()
        with worker(address):
            wait_until(future.done)
            assert ours.result_of(future) == 42
    warnings = [text.split(" have died")[0] for text in caplog.messages if "have died" in text]
    assert warnings == ["At least 2 workers", "At least 4 workers"]


def test_workers_on_another_version_are_refused(cluster):
    address, client = cluster
    client.run(exec, "import plywise; plywise.__version__ += '.post1'")
    try:
        with pytest.raises(plywise.ClusterError, match=r"has Plywise \S+post1 .* install the same"):
            plywise.solve(plywise.game("pawns").start(), cluster=address)
    finally:
        client.run(exec, f"import plywise; plywise.__version__ = {plywise.__version__!r}")


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "", "tcp://127.0.0.1:port"])
def test_an_unreachable_scheduler_is_named(address, monkeypatch):
    monkeypatch.setattr("plywise.cluster._SECONDS_TO_CONNECT", 0.2)
    with pytest.raises(plywise.ClusterError, match="no Dask scheduler answers at"):
        plywise.solve(plywise.game("pawns").start(), cluster=address.format(unused_port()))
