"""What every game and the search agree on: the rules interface, values, games and positions."""
