"""One solve, spread over workers that each have a table of their own."""
