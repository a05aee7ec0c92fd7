"""Two tabs and a terminal share one game, through restarts and requests that fail.

Whatever any of them was shown must stay in the library, until one that has seen it asks otherwise.
"""

import os
import sqlite3
import tempfile
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from in_process import Api, comments_of, main_line

from plywise.playing.session import GameSession
from plywise.records.library import Library

# Its games are short, so that many end.
GAME = "pawns:files=3,ranks=3"
TABS = st.sampled_from([0, 1])
CHOICES = st.integers(0, 20)
FATES = st.sampled_from(["answered"] * 6 + ["answer lost", "library locked", "bad request"])


def choose(items, choice):
    return list(items)[choice % len(items)]


def cursor_of(state):
    return list(comments_of(state))[state["cursor"]]


class TwoClients(RuleBasedStateMachine):
    @initialize(ruling=st.sampled_from([None, "", "Ruling: second wins by resignation"]))
    def begin(self, ruling):
        self.folder = tempfile.TemporaryDirectory()
        self.environment = mock.patch.dict(os.environ, PLYWISE_DATA=self.folder.name)
        self.environment.start()
        self.api, self.is_imported = Api(), ruling is not None
        if self.is_imported:
            text = f"Game: {GAME}\nFirst: Ada\n{ruling}\n\na1a2 b3b2"
            self.api.client.post("/api/import", content=text).raise_for_status()
        else:
            self.api.ask("POST", "games", {"game": GAME, "moves": "a1a2 b3b2"})
        # What is owed: each line with its comment, and the facts of a finished game.
        self.lines, self.facts = {}, None
        self.tabs = [self.show(self.api.ask("GET", "games/1")) for _ in range(2)]
        self.terminal = GameSession.resume(Library(), 1)

    def teardown(self):
        if hasattr(self, "folder"):
            self.environment.stop()
            self.folder.cleanup()

    def stored(self):
        """Game 1 as its file has it, past any server's memory."""
        record = Library().load(1)[0].record
        [entry] = [each for each in Library().entries() if each.id == 1]
        lines = {tuple(node.path()): node.comment for node in record.root.walk()}
        return lines, (" ".join(record.moves), entry.players, entry.updated, entry.result)

    def show(self, state):
        self.lines |= comments_of(state)
        facts = self.stored()[1]
        if self.facts is None and (facts[-1] or self.is_imported):
            self.facts = facts
        return state

    def send(self, tab, fate, **change):
        """As the page does. True if the server made the change, whether or not the tab heard."""
        seen = self.tabs[tab]
        body = {"revision": seen["revision"], "at": cursor_of(seen)} | change
        if fate == "bad request":
            body |= {"people": [1], "pick": "two"}
        locked = mock.patch("sqlite3.connect", side_effect=sqlite3.OperationalError("locked"))
        with locked if fate == "library locked" else mock.patch.dict({}):
            response = self.api.client.patch("/api/games/1", json=body)
        assert response.status_code in (200, 409, 422)
        assert fate.startswith("answer") or not response.is_success
        if response.is_success:
            self.release(seen, change)
        if fate == "answered" and response.status_code != 422:
            state = response.json() if response.is_success else self.api.ask("GET", "games/1")
            self.tabs[tab] = self.show(state)
        return response.is_success

    def release(self, seen, change):
        """A tab can give up only what it has seen."""
        known, cursor = comments_of(seen), cursor_of(seen)
        if "comment" in change and self.lines.get(cursor) == known[cursor]:
            self.lines[cursor] = change["comment"]
        if change.get("action") == "remove" and cursor:
            for path, comment in known.items():
                if path[: len(cursor)] == cursor and self.lines.get(path) == comment:
                    del self.lines[path]
        is_main = cursor == tuple(main_line(seen).split())[: len(cursor)]
        moves_main_line = {"remove": is_main, "promote": not is_main, "restore": True}
        saw_facts = self.facts and self.facts[0] == main_line(seen)
        if saw_facts and moves_main_line.get(change.get("action")):
            self.facts = None

    @rule(tab=TABS, fate=FATES, choice=CHOICES)
    def look(self, tab, fate, choice):
        before = self.stored()
        self.send(tab, fate, at=choose(comments_of(self.tabs[tab]), choice))
        assert self.stored() == before

    @rule(
        tab=TABS,
        fate=FATES,
        choices=st.lists(CHOICES, min_size=1, max_size=3),
        by=st.sampled_from(["person", "engine", "analyst"]),
        aside=st.booleans(),
    )
    def play(self, tab, fate, choices, by, aside):
        for choice in choices:
            if moves := self.tabs[tab]["board"]["moves"]:
                line = self.stored()[1][0]
                self.send(tab, fate, play=choose(moves, choice), by=by, aside=aside)
                assert not aside or self.stored()[1][0] == line

    @rule(tab=TABS, fate=FATES, comment=st.text("ab {}\n", max_size=4))
    def comment(self, tab, fate, comment):
        self.send(tab, fate, comment=comment)

    @rule(tab=TABS, fate=FATES, action=st.sampled_from(["undo", "remove", "promote", "restore"]))
    def act(self, tab, fate, action):
        self.send(tab, fate, action=action)

    @rule(tab=TABS, action=st.sampled_from(["remove", "promote"]))
    def edit_and_think_again(self, tab, action):
        before, revision = self.stored(), self.tabs[tab]["revision"]
        if self.send(tab, "answered", action=action) and self.tabs[tab]["revision"] > revision:
            assert self.send(tab, "answered", action="restore")
            assert self.stored() == before

    @rule(tab=TABS, fate=FATES, people=st.sampled_from([[], [0], [1], [0, 1]]))
    def change_players(self, tab, fate, people):
        self.send(tab, fate, people=people)

    @rule(choice=CHOICES, takes_back=st.booleans())
    def play_in_the_terminal(self, choice, takes_back):
        terminal = self.terminal
        if takes_back or terminal.is_finished:
            terminal.take_back()
        if terminal.is_finished:
            return
        terminal.play([choose(terminal.position.moves(), choice)])
        number, path = terminal.keeper.ticket.id, terminal.node.path()
        assert Library().load(number)[0].record.root.follow(path).path() == path
        if number == 1:
            self.show(self.api.ask("GET", "games/1"))
        else:
            assert f"now game {number}" in terminal.keeper.news
            self.terminal = GameSession.resume(Library(), 1)

    @rule()
    def restart(self):
        state = self.api.ask("GET", "games/1")
        self.api = Api()
        assert self.api.ask("GET", "games/1") == state

    @invariant()
    def nothing_shown_is_lost(self):
        lines, facts = self.stored()
        assert self.lines.items() <= lines.items()
        assert self.facts in (None, facts)


TestTwoClients = pytest.mark.thorough(TwoClients.TestCase)
TestTwoClients.settings = settings(max_examples=25, stateful_step_count=30)
