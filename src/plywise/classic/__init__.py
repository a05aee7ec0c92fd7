"""The classic engines: fixed-depth textbook players, whose search can be laid open."""
