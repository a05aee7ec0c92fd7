"""A classic search laid open: its tree, as data, text, SVG and a page to step through."""
