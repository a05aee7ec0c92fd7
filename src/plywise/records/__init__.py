"""Records of games: their tree of moves, the file formats, and the library of saved games."""
