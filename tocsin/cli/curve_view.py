"""A learning curve, as a table and as a picture."""

from __future__ import annotations

from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tocsin.cli import output
from tocsin_common.errors import InvalidArgument
from tocsin_common.extras import require

if TYPE_CHECKING:
    from tocsin.v1.labelling_pb2 import LearningCurve

plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Draw the learning curve in this .png, .svg or .pdf file.",
)


def check_plot(path: Path | None) -> None:
    """Refuse before the work what could not be drawn after it."""
    if path:
        require("matplotlib", "Plotting")
        if path.suffix.lower() not in (".png", ".svg", ".pdf") or not path.parent.is_dir():
            raise InvalidArgument(f"--plot needs a .png, .svg or .pdf file in a folder that exists, not {str(path)!r}.")


def plot_curve(curve: LearningCurve, title: str, path: Path) -> None:
    figure = require("matplotlib.figure", "Plotting").Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    labels = [point.labels for point in curve.points]
    for measure, style in (("f1", "o-"), ("precision", "--"), ("recall", ":")):
        axes.plot(labels, [getattr(point, measure) for point in curve.points], style, label=measure.capitalize())
    axes.set(title=title, xlabel="Labels given by people", ylim=(0, 1))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(path)


def show_curve(curve: LearningCurve) -> None:
    names = {"Labels": "labels", "Resolved": "resolved", "F1": "f1", "Precision": "precision", "Recall": "recall"}
    output.show(
        curve.points,
        {heading: attrgetter(name) for heading, name in names.items()},
        empty="There is no learning curve yet: it needs five labels of each class.",
    )
