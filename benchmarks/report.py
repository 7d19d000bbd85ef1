"""Tables, figures and verdicts, as text or JSON."""

import json
import math
from dataclasses import asdict, dataclass

from timing import Times

KIB = 1024
MIB = 1024 * KIB


@dataclass
class Verdict:
    what: str
    figure: float
    target: str
    met: bool


def at_least(what: str, figure: float, least: float) -> Verdict:
    return Verdict(what, figure, f"at least {least}", figure >= least)


def at_most(what: str, figure: float, most: float) -> Verdict:
    return Verdict(what, figure, f"at most {most}", figure <= most)


def under(what: str, figure: float, most: float) -> Verdict:
    return Verdict(what, figure, f"under {most}", figure < most)


def size_text(size: int) -> str:
    for unit, name in ((MIB, "MiB"), (KIB, "KiB")):
        if size >= unit:
            return f"{size // unit} {name}"
    return f"{size} B"


def number_text(value: float) -> str:
    if math.isinf(value):
        return "unfinished"
    return f"{value:,.2f}" if value < 100 else f"{value:,.0f}"


def table(title: str, sizes: list[int], rows: Times) -> str:
    lines = [[title, *map(size_text, sizes)]]
    lines += [[name, *map(number_text, values)] for name, values in rows.items()]
    return "\n".join(f"{line[0]:<36}" + "".join(f"{c:>11}" for c in line[1:]) for line in lines)


class Report:
    def __init__(self) -> None:
        self.tables: list[tuple[str, list[int], Times]] = []
        self.figures: dict[str, float] = {}
        self.verdicts: list[Verdict] = []

    def text(self) -> str:
        verdicts = "\n".join(
            f"{v.what:<44}{v.figure:>8.2f}   {v.target:<14}{'met' if v.met else 'MISSED'}"
            for v in self.verdicts
        )
        figures = "\n".join(f"{name:<44}{value:>8.4g}" for name, value in self.figures.items())
        parts = [*(table(*entry) for entry in self.tables), figures, verdicts]
        return "\n\n".join(filter(None, parts))

    def json(self) -> str:
        tables = [
            {
                "title": title,
                "bytes": sizes,
                "rows": {k: [None if math.isinf(x) else x for x in v] for k, v in rows.items()},
            }
            for title, sizes, rows in self.tables
        ]
        targets = list(map(asdict, self.verdicts))
        return json.dumps({"tables": tables, "figures": self.figures, "targets": targets}, indent=2)
