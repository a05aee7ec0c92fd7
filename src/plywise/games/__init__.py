"""The built-in games, a family to a package."""
