"""Fitting a table to the width that there is."""

from collections.abc import Iterator, Sequence

_GAP = 2
_MAX_KEPT_WORD_LENGTH = 24


def layout(headings: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[bool], room: int) -> Iterator[str]:
    """The lines of a table whose text wraps between words. If it cannot fit so, each row is a paragraph instead."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = list(zip(*([headings] if headings else []), *rows, strict=True))
    widths = [max(1, *(cell_len(line) for cell in column for line in cell.split("\n"))) for column in columns]
    least = [
        min(_MAX_KEPT_WORD_LENGTH, max((cell_len(word) for cell in column for word in cell.split()), default=1))
        for column in columns
    ]
    free = room - _GAP * (len(columns) - 1)
    console = Console(highlight=False, width=room, color_system=None)
    with console.capture() as captured:
        if sum(least) > free:
            for row in rows:
                named = zip(headings, row, strict=True) if headings else (("", cell) for cell in row)
                console.print(Text(" | ".join(f"{name} {cell}".strip() for name, cell in named if cell)), end="\n\n")
        else:
            widths = [min(width, free) for width in widths]
            for _ in range(sum(widths) - free):
                widths[max((at for at, width in enumerate(widths) if width > least[at]), key=widths.__getitem__)] -= 1
            made = [
                Column(Text(name), justify="right" if right else "left", overflow="fold", width=width)
                for name, right, width in zip(headings or [""] * len(widths), numeric, widths, strict=True)
            ]
            grid = Table(*made, box=None, pad_edge=False, show_header=bool(headings))
            for row in rows:
                grid.add_row(*map(Text, row))
            console.print(grid)
    return (line.rstrip() for line in captured.get().splitlines())
