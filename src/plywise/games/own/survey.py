"""Works out a network's inputs for a kit game, and its symmetries, from random games."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import Any, cast

import numpy as np

from plywise.core.game import Game
from plywise.core.values import FINE
from plywise.errors import GameError
from plywise.games.own.glimpses import Glimpse, glimpse_of
from plywise.games.own.symmetries import find_symmetries
from plywise.kit.building import KitRules
from plywise.kit.weights import MAX_INPUTS, MAX_SCALE, MAX_SLOTS, Encoding

_POSITIONS, _MIRRORED_POSITIONS, _LONGEST_GAME = 2500, 400, 300
# A number with a narrower range names a piece. With a wider one it counts, or is a bitboard.
_MOST_PIECES, _MOST_CLASSES = 4, 128
# A bitboard changes by steps as large as its range. A hash also changes half of its bits.
_LARGE_STEP, _HASH_BITS = 1 / 16, 24
# An output of 1 is this part of the spread of random games' margins.
_MARGIN_SCALE = 1 / 6
_LEAST_LOGIT_SCALE, _MOST_LOGIT_SCALE = 32, 1024


class Survey:
    def __init__(self, game: Game) -> None:
        if game.start().outcome():
            raise GameError("the game is over before its first move, so there is nothing to learn")
        self._game, self._margins = game, list[int]()
        self._seen = list(islice(self._random_games(), _POSITIONS))
        if len({len(each.numbers) for each in self._seen}) > 1:
            raise GameError("features must give the same count of numbers in every position")

    def _random_games(self) -> Iterator[Glimpse]:
        chooser, game = random.Random(0), self._game
        rules = cast(KitRules, game.rules)
        while True:
            board = game.start().board()
            for _ in range(_LONGEST_GAME):
                if rules.is_over(board, 0):
                    break
                yield (seen := glimpse_of(game._position_on(board), board))
                game.advance(board, chooser.choice(list(seen.moves)))
            self._margins.append(rules.lead(board, 0))

    def scale(self) -> int:
        """What an output of 1 is as an estimate."""
        if self._game.rules.by_margin:
            spread = float(np.sqrt(np.mean(np.square(self._margins))))
            return max(FINE // 4, min(round(FINE * spread * _MARGIN_SCALE), MAX_SCALE))
        scale = round(self._game.value_per_logit)
        return FINE * max(_LEAST_LOGIT_SCALE, min(scale, _MOST_LOGIT_SCALE))

    def slots(self) -> int:
        digests = {digest for each in self._seen for digest in each.moves.values()}
        is_small = min(digests) >= 0 and max(digests) < MAX_SLOTS
        return max(digests) + 1 if is_small else min(8 * len(digests), MAX_SLOTS)

    def encodings(self) -> list[Encoding]:
        table = np.array([each.numbers for each in self._seen], np.int64)
        if "features" in cast(KitRules, self._game.rules).functions:
            sizes = [1] * table.shape[1]
        else:
            state = type(self._game.new_board().frames[0].state)
            sizes = [getattr(state, name).size // 8 for name, _ in state._fields_]
        encodings = []
        for field in np.split(table, np.cumsum(sizes)[:-1], axis=1):
            encodings += _encodings_of(field)
        if not 0 < (count := sum(each.size for each in encodings)) <= MAX_INPUTS:
            raise GameError(
                f"a network would have {count:,} inputs, and can have 1 to {MAX_INPUTS:,}; "
                "declare features that have a few hundred values in all"
            )
        return encodings

    def symmetries(self, encodings: list[Encoding], slots: int) -> Any:
        seen = self._seen[:: _POSITIONS // _MIRRORED_POSITIONS]
        return find_symmetries(self._game, seen, encodings, slots)


def _encodings_of(field: Any) -> list[Encoding]:
    """The cells of an array share one encoding, since a rare piece may stand on any of them."""
    lowest, highest = int(field.min()), int(field.max())
    span = highest - lowest
    if span <= _MOST_PIECES:
        return [Encoding(0, span + 1, lowest)] * field.shape[1]
    if span < _MOST_CLASSES:
        # Good play reaches counts that random play does not.
        lowest -= span // 4 * (lowest < 0)
        return [Encoding(0, highest + span // 4 - lowest + 1, lowest)] * field.shape[1]
    if field.shape[1] > 1:
        columns = [_encodings_of(column[:, None])[0] for column in field.T]
        width = max(each.size * each.is_bitboard for each in columns)
        return [Encoding(1, width) if each.is_bitboard else each for each in columns]
    steps = np.abs(np.diff(field[:, 0].astype(float)))
    if np.quantile(steps[steps > 0], 0.8) < span * _LARGE_STEP and span < 1 << 24:
        shift = (span // _MOST_CLASSES).bit_length()
        return [Encoding(0, (span >> shift) + 1, lowest, shift)]
    flips = np.unpackbits((field[2:] ^ field[:-2]).view(np.uint8), axis=1).sum(axis=1)
    if np.quantile(flips, 0.2) > _HASH_BITS:
        return [Encoding(0, 1)]
    # Whole bytes, since the highest cells may be rare.
    return [Encoding(1, 64 if lowest < 0 else (highest.bit_length() + 7) // 8 * 8)]
