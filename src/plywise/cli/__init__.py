"""The `plywise` command."""
