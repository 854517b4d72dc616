"""Find aberrations in your own counts."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from tocsin.cli import output
from tocsin.cli.files import FileReader, reading_options
from tocsin.cli.output import optional
from tocsin.cli.session import connect

if TYPE_CHECKING:
    from tocsin.readers import Row
    from tocsin.v1.detectors_pb2 import CountSeries, DetectResult

_DETECTORS = ("ears-c1", "ears-c2", "ears-c3", "farrington", "noufaily", "cusum", "glr", "bayes", "rki")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--detector", required=True, type=click.Choice(_DETECTORS, case_sensitive=False))
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="A parameter, such as alpha=0.05.")
@click.option("--frequency", type=click.IntRange(1, 366), help="Points a cycle. Default: from the dates, or else 7.")
@click.option("--count-column", default="", metavar="NAME", help="The column that holds the counts.")
@click.option("--by", multiple=True, metavar="NAME", help="A column that tells series apart. May be repeated.")
@click.option("--per", type=click.Choice(["day", "week", "month"]), help="Add the rows up by day, ISO week or month.")
@click.option("--gaps", type=click.Choice(["missing", "zero"]), help="What a date without a row stands for.")
@click.option("--all", "every_point", is_flag=True, help="List every point, not only the alarms.")
@reading_options
def command(
    files: tuple[str, ...],
    detector: str,
    settings: tuple[str, ...],
    frequency: int | None,
    count_column: str,
    by: tuple[str, ...],
    per: str | None,
    gaps: str | None,
    every_point: bool,
    reader: FileReader,
) -> None:
    """Run a detector on FILES: tables of dates (or weeks, or months) and counts, or JSON Lines of series.

    A line of JSON holds `counts`, and optionally `id`, `frequency` and `first`.
    """
    from tocsin.series import Layout, read_series

    options, columns = _options(settings), reader.options.columns
    by = by or ((columns["id"],) if "id" in columns else ())
    layout = Layout(columns.get("published", ""), count_column, by, per or "", gaps or "", reader.options.day_first)
    rows = reader.rows(files, columns=layout.columns())
    client, waiting = connect("signals"), deque["Row"]()

    def sent() -> Iterator["CountSeries"]:
        for series, row in read_series(rows, layout, reader.reject, output.note):
            series.frequency = frequency or series.frequency
            waiting.append(row)
            yield series

    judged = 0

    def accepted(results: Iterable["DetectResult"]) -> Iterator["DetectResult"]:
        nonlocal judged
        for result in results:
            row = waiting.popleft()
            if result.HasField("error"):
                reader.reject(row, f"{result.id}: {result.error.message}" if result.id else result.error.message)
            else:
                judged += 1
                yield result

    results = accepted(client.detect_each(sent(), detector, **options))
    if output.wants_json():
        output.show(results, {})
    else:
        _table(results, every_point)
    if not judged:
        raise click.ClickException("No series could be judged.")


def _table(results: Iterable["DetectResult"], every_point: bool) -> None:
    rows, points, alarms = [], 0, 0
    for result in results:
        for index, point in enumerate(result.points, result.first):
            points, alarms = points + point.HasField("upper_bound"), alarms + point.alarm
            if point.alarm or every_point:
                count, expected, bound = (optional(point, name) for name in ("count", "expected", "upper_bound"))
                count = int(count) if count is not None and count.is_integer() else count
                rows.append((result.id, point.day or index, count, expected, bound, "alarm" * point.alarm))
    output.table(["Series", "Point", "Count", "Expected", "Upper bound", ""], rows)
    output.note(f"{alarms:,} {'alarm' if alarms == 1 else 'alarms'} at the {points:,} points that could be judged.")


def _options(settings: Iterable[str]) -> dict[str, Any]:
    from tocsin.v1.detectors_pb2 import DetectorOptions

    fields, options = DetectorOptions.DESCRIPTOR.fields_by_name, {}
    for setting in settings:
        name, _, text = (part.strip().lower() for part in setting.partition("="))
        name = name.replace("-", "_")
        if name not in fields:
            raise click.BadParameter(f"{name!r} is not one of {', '.join(fields)}.", param_hint="--set")
        kind: Any = type(getattr(DetectorOptions(), name))
        try:
            options[name] = _FLAGS[text] if kind is bool else kind(text)
        except (KeyError, ValueError):
            raise click.BadParameter(f"{text!r} is no value for {name}.", param_hint="--set") from None
    return options
