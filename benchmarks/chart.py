"""Draws the README's chart from the manual's times: chart.py >docs/all_reduce.svg"""

from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs/performance.md"
OURS = "Yoke, own buffers"
COLOURS = {
    OURS: "#0b6bcb",
    "Open MPI 5": "#e69f00",
    "MPICH 5": "#009e73",
    "Intel MPI": "#999999",
    "oneCCL": "#cc79a7",
}
LEFT, BASE, HEIGHT, GROUP, BAR = 20, 250, 170, 144, 24


def read_times() -> tuple[list[str], dict[str, list[float]]]:
    """The sizes and the rows of the table that has those names."""
    table = next(part for part in PAGE.read_text().split("\n\n") if f"| {OURS} |" in part)
    head, _, *rows = ([cell.strip() for cell in row.split("|")[1:-1]] for row in table.split("\n"))
    return head[1:], {row[0]: [float(cell.replace(",", "")) for cell in row[1:]] for row in rows}


def text(x: float, y: float, words: str, style: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y:.1f}" width="{width}" height="{height:.1f}" fill="{colour}"/>'


def main() -> None:
    sizes, times = read_times()
    peers = [row for name, row in times.items() if not name.startswith(("Yoke", "The floor"))]
    fastest = list(map(min, zip(*peers, strict=True)))
    speeds = {name: [a / b for a, b in zip(fastest, times[name], strict=True)] for name in COLOURS}
    scale = HEIGHT / max(map(max, speeds.values()))
    width = 2 * LEFT + GROUP * len(sizes)
    title = "all_reduce on two ranks: times as fast as the fastest peer at each size"
    parts = [box(0, 0, width, BASE + 30, "white"), text(LEFT, 24, title, 'font-size="15"')]
    for column, (name, colour) in enumerate(COLOURS.items()):
        parts.append(box(LEFT + 100 * column, 38, 12, 12, colour))
        parts.append(text(LEFT + 100 * column + 17, 48, name.split(",")[0], 'text-anchor="start"'))
        for group, speed in enumerate(speeds[name]):
            x, top = LEFT + GROUP * group + BAR * column + 12, BASE - speed * scale
            parts += [
                box(x, top, BAR - 2, BASE - top, colour),
                text(x + 11, top - 4, f"{speed:.1f}"),
            ]
    parts += [text(LEFT + GROUP * (i + 0.5), BASE + 18, size) for i, size in enumerate(sizes)]
    print(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{BASE + 30}"'
        ' font-family="sans-serif" font-size="12">',
        *parts,
        "</svg>",
        sep="\n",
    )


if __name__ == "__main__":
    main()
