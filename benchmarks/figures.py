"""What a run has found: printed as it comes, and as Markdown tables at the end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from benchmarks.data import SCALE


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    target: str
    missed: bool


@dataclass
class Findings:
    features: list[dict[str, str]] = field(default_factory=list)
    """A row of the table of features for each, by heading."""
    figures: list[Figure] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Errors, answers that differ, and targets that were missed."""
    skipped: list[str] = field(default_factory=list)

    def add(self, other: "Findings") -> None:
        for name, items in vars(other).items():
            getattr(self, name).extend(items)


findings = Findings()
"""Those of this process."""


def report(name: str, value: float, unit: str, *, at_least: float | None = None, at_most: float | None = None) -> None:
    """Record a figure, and judge it by its target. Targets hold at full size only."""
    target = f"at least {at_least:,g}" if at_least is not None else "" if at_most is None else f"at most {at_most:,g}"
    met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
    figure = Figure(name, f"{rounded(value)} {unit}".strip(), target, missed=not met and SCALE == 1)
    findings.figures.append(figure)
    print(f"  {name}: {figure.value}" + f" ({target})" * bool(target), flush=True)
    if figure.missed:
        fault(f"{name}: {figure.value}, not {target}")


def fault(what: str) -> None:
    findings.faults.append(what)
    print(f"  FAULT {what}", flush=True)


def skip(what: str) -> None:
    findings.skipped.append(what)
    print(f"  Not measured: {what}", flush=True)


def rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    value, unit = (seconds * 1000, "ms") if seconds < 0.1 else (seconds, "s")
    return f"{value:,.0f} {unit}" if value >= 10 else f"{value:.2g} {unit}"


def summary(found: Findings) -> str:
    parts = []
    if found.features:
        parts.append(_table(list(found.features[0]), (row.values() for row in found.features)))
    if found.figures:
        rows = ((one.name, one.value, one.target + ": MISSED" * one.missed) for one in found.figures)
        parts.append(_table(["Measure", "Result", "Target"], rows))
    for title, lines in (("Not measured", found.skipped), ("Faults", found.faults)):
        if lines:
            parts.append("\n".join([f"{title}:", *(f"- {line}" for line in lines)]))
    return "\n\n".join(parts)


def _table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))
