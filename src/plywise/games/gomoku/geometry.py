"""A point of Gomoku's board is `32 * row + column`."""

MAX_SIZE = 22
POINTS = 32 * MAX_SIZE
PLIES = MAX_SIZE**2 + 1
# From a point to the next one along each of the four directions.
STEPS = (1, 32, 33, -31)
