"""The Universal Game Interface, for any game. A move is one ply: ask `query p1turn` who is next."""

import itertools
from typing import Any

import plywise
from plywise.core.game import Game
from plywise.core.network_choice import choose_network
from plywise.core.values import MAX_PLY
from plywise.errors import Error, either, quote
from plywise.protocols.channel import Channel, Commands
from plywise.protocols.clock import time_limits
from plywise.protocols.numbers import read_numbers
from plywise.search.engine import Engine
from plywise.search.kernel import prepare_search
from plywise.search.limits import MAX_MEMORY, MAX_NODES, MAX_SECONDS, MAX_THREADS
from plywise.search.results import Analysis

NO_MOVE = "0000"
_GO_KEYS = ("movetime", "depth", "nodes", "p1time", "p2time", "p1inc", "p2inc", "movestogo")
_UCI_KEYS = {"wtime": "p1time", "btime": "p2time", "winc": "p1inc", "binc": "p2inc"}
_OPTION_MAXIMA = {"Threads": MAX_THREADS, "Hash": MAX_MEMORY >> 20}
_COMMANDS = Commands(searches=["go"], stop="stop", end="quit", pings={"isready": "readyok"})


class Dialogue:
    def __init__(self, game: Game, threads: int, memory: int, network: str | None = None) -> None:
        self._game, self._network = game, network
        if network is not None:
            choose_network(game, network)  # refused now, if it does not fit
        self._options = {"Threads": threads, "Hash": memory >> 20}
        self._channel = Channel(_COMMANDS)
        self._new_game()

    def run(self) -> None:
        while line := self._channel.read():
            command, *words = line.split()
            try:
                self._answer(command.lower(), words)
            except Error as error:
                self._channel.write(f"info string error: {error}")
                if command.lower() == "go":  # a manager waits for this line, whatever happens
                    self._channel.write(f"bestmove {NO_MOVE}")

    def _answer(self, command: str, words: list[str]) -> None:
        match command:
            case "ugi":
                self._introduce()
            case "isready":
                self._load()
                self._channel.write("readyok")
            case "setoption":
                self._set_option(words)
            case "uginewgame":
                self._new_game()
            case "position":
                self._set_position(words)
            case "query":
                self._channel.write(f"response {self._query(' '.join(words).lower())}")
            case "go":
                self._go([_UCI_KEYS.get(word, word) for word in map(str.lower, words)])
            case "stop" | "debug":
                pass  # the channel has already ended any search
            case _:
                raise Error(f"unknown command {quote(command)}")

    def _introduce(self) -> None:
        self._channel.write(f"id name Plywise {plywise.__version__}")
        self._channel.write("id author The Plywise authors")
        for name, value in self._options.items():
            maximum = _OPTION_MAXIMA[name]
            self._channel.write(f"option name {name} type spin default {value} min 1 max {maximum}")
        self._channel.write("ugiok")

    def _load(self) -> None:
        prepare_search(self._game, self._network)
        self._channel.note_loaded()

    def _new_engine(self) -> None:
        self._engine = Engine(
            books=False,
            threads=self._options["Threads"],
            memory=self._options["Hash"] << 20,
            network=self._network,
        )

    def _new_game(self) -> None:
        self._new_engine()
        self._position = self._game.start()
        self._position_words = ["startpos", "moves"]

    def _set_option(self, words: list[str]) -> None:
        match [word.capitalize() for word in words]:
            case ["Name", name, "Value", text] if name in self._options:
                [value] = read_numbers(text, 1, f"a number for {name}")
                if not 1 <= value <= _OPTION_MAXIMA[name]:
                    raise Error(f"{name} cannot be {value}; use 1 to {_OPTION_MAXIMA[name]}")
                self._options[name] = value
                self._new_engine()
            case _:
                raise Error(f"expected setoption name {either(self._options)} value N")

    def _set_position(self, words: list[str]) -> None:
        """A faulty command leaves the position as it was."""
        setup = list(itertools.takewhile(lambda word: word.lower() != "moves", words))
        words, known = [*setup, "moves", *words[len(setup) + 1 :]], self._position_words
        if words[: len(known)] == known:  # managers repeat the whole game before each move
            position = self._position.play(words[len(known) :])
        else:
            match [word.lower() for word in setup[:1]]:
                case ["startpos"] if len(setup) == 1:
                    start = self._game.start()
                case ["fen"]:
                    start = self._game.position(" ".join(setup[1:]))
                case _:
                    raise Error("expected position startpos, or position fen and a position")
            position = start.play(words[len(setup) + 1 :])
        self._position, self._position_words = position, words

    def _query(self, question: str) -> str:
        outcome = self._position.outcome()
        answers = {
            "p1turn": str(self._position.turn == 0).lower(),
            "gameover": str(outcome is not None).lower(),
            "result": {0: "p1win", 1: "p2win", None: "draw"}[outcome.winner] if outcome else "none",
        }
        if question not in answers:
            raise Error(f"unknown query {quote(question)}; use {either(answers)}")
        return answers[question]

    def _go(self, words: list[str]) -> None:
        if self._position.outcome():
            raise Error("the game is over")
        limits = {} if "infinite" in words else self._limits(words)
        engine, position = self._engine, self._position
        self._load()
        analysis = self._channel.think(
            lambda: engine.analyse(position, progress=self._inform, **limits or {"depth": MAX_PLY}),
            engine.stop,
            limits,
        )
        self._inform(analysis)
        self._channel.write(f"bestmove {analysis.best}")

    def _limits(self, words: list[str]) -> dict[str, Any]:
        given = {
            key: read_numbers(value, 1, f"a number after {key}")[0]
            for key, value in itertools.pairwise([*words, ""])
            if key in _GO_KEYS
        }
        seconds = {key: value / 1000 for key, value in given.items()}
        player = f"p{self._position.turn + 1}"
        times = time_limits(
            seconds.get("movetime"),
            seconds.get(f"{player}time"),
            seconds.get(f"{player}inc", 0),
            max(0, given.get("movestogo", 0)),
        )
        limits: dict[str, Any] = {name: min(time, MAX_SECONDS) for name, time in times.items()}
        for key, most in (("depth", MAX_PLY), ("nodes", MAX_NODES)):
            if key in given:
                limits[key] = max(1, min(given[key], most))
        if words and not limits:
            raise Error(f"go has no limit for this side; use {either([*_GO_KEYS, 'infinite'])}")
        return limits

    def _inform(self, analysis: Analysis) -> None:
        line = analysis.lines[0]
        if line.score.plies:
            moves = (line.score.plies + 1) // 2
            score = f"mate {moves if line.score.result == 'win' else -moves}"
        else:
            score = f"cp {line.score.value * (100 if self._game.rules.by_margin else 1):.0f}"
        self._channel.write(
            f"info depth {analysis.depth} score {score} time {analysis.seconds * 1000:.0f} "
            f"nodes {analysis.nodes} nps {analysis.nodes / max(analysis.seconds, 1e-3):.0f} "
            f"pv {' '.join(line.pv)}"
        )
