"""Turns plain Python functions over records into machine code. See docs/architecture.md."""
