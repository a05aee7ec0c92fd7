"""Pictures of a sowing board, from south's seat: stones travel anticlockwise."""

from collections.abc import Iterable

from plywise.core import svg


def as_text(pits: list[list[int]], stores: tuple[int, int]) -> str:
    south, north = pits
    numbers = range(1, len(south) + 1)

    def labels(order: Iterable[int]) -> str:
        return "".join(f"{number:4} " for number in order)

    def row(counts: Iterable[int]) -> str:
        return "".join(f"({count:3})" for count in counts)

    lines = [
        f"north{labels(reversed(numbers))}",
        f"     {row(reversed(north))}",
        f"[{stores[1]:3}]{' ' * 5 * len(south)}[{stores[0]:3}]",
        f"     {row(south)}",
        f"     {labels(numbers)}south",
    ]
    return "\n".join(line.rstrip() for line in lines)


def as_svg(pits: list[list[int]], stores: tuple[int, int], title: str) -> str:
    south, north = pits
    width = len(south) + 2.4
    shapes = []
    for left, stones in ((width - 1.1, stores[0]), (0.2, stores[1])):
        shapes.append(svg.box(left, 0.55, 0.9, 1.9, svg.DARK_WOOD, 0.45))
        shapes.append(svg.label(left + 0.45, 1.5, stones, 0.45, svg.IVORY))
    for pit in range(len(south)):
        for across, down, outside, stones in (
            (1.7 + pit, 2.0, 2.72, south[pit]),
            (width - 1.7 - pit, 1.0, 0.28, north[pit]),
        ):
            shapes.append(svg.disc(across, down, 0.44, svg.DARK_WOOD))
            shapes.append(svg.label(across, down, stones, 0.45, svg.IVORY))
            shapes.append(svg.label(across, outside, pit + 1, 0.28))
    return svg.picture(width, 3, title, shapes)
