"""The detectors against R's `surveillance` package: the same verdicts and bounds, and how much faster."""

import gzip
import json
from collections import defaultdict
from datetime import date
from functools import partial

import numpy as np

from benchmarks import harness
from tocsin import Client
from tocsin.client.detectors import count_series
from tocsin_signals.detectors import Options, Verdicts, detect

# For each of R's settings: the detector, its options, and R's points a CPU second as the data set reports them.
_SETTINGS = {
    "ears-c1": ("ears-c1", Options(), 69_000),
    "ears-c2": ("ears-c2", Options(), 69_000),
    "ears-c2-floor": ("ears-c2", Options(baseline=28, min_sigma=0.5), None),
    "farrington-original": ("farrington", Options(), 170),
    "farrington-noufaily": ("noufaily", Options(), 150),
    "farrington-noufaily-dated": ("noufaily", Options(), None),
    "farrington-muan": ("noufaily", Options(bound="muan"), None),
    "cusum-rossi-reset": ("cusum", Options(), 1_000_000),
    "cusum-standard": ("cusum", Options(transform="standard", reset=False), None),
    "glr-poisson": ("glr", Options(), 48_000),
    "bayes": ("bayes", Options(), 120_000),
    "rki": ("rki", Options(), 67_000),
}
_NOUFAILY_TIMES_R = 30
_COPIES = 20


def _rows(name: str) -> list[dict]:
    with gzip.open(harness.DATA / "detector-reference" / f"{name}.jsonl.gz") as file:
        return [json.loads(line) for line in file]


def _judge(runs: list[dict], detector: str, options: Options) -> list[Verdicts]:
    return [
        detect(detector, run["counts"], frequency=run["freq"], first=run["first"], options=options, days=run["days"])
        for run in runs
    ]


def _differences(run: dict, verdicts: Verdicts) -> tuple[int, int]:
    """The verdicts that differ, and the bounds or statistics that do by more than 1 in 10,000."""
    ours, theirs = verdicts.upper_bound, run.get("upperbound")
    if "statistic" in run:
        reset = verdicts.alarm & run["params"].get("reset", False)  # R reports the sum after starting again
        ours, theirs = np.where(reset, 0, verdicts.statistic), run["statistic"]
    close = np.isclose(ours, np.array(theirs, float), rtol=1e-4, atol=1e-6, equal_nan=True)
    return int(np.sum(verdicts.alarm != np.array(run["alarm"], bool))), int(np.sum(~close))


def main() -> None:
    series, by_setting = {row["id"]: row for row in _rows("series")}, defaultdict(list)
    for run in _rows("runs"):
        own = series[run["series"]]
        days = list(map(date.fromisoformat, own["dates"])) if run["dated"] else []
        by_setting[run["setting"]].append(run | {"counts": own["counts"], "freq": own["freq"], "days": days})

    compared = np.zeros(3, int)
    for setting, (detector, options, speed_of_r) in _SETTINGS.items():
        runs = by_setting[setting]
        for run, verdicts in zip(runs, _judge(runs, detector, options), strict=True):
            compared += [len(verdicts.alarm), *_differences(run, verdicts)]
        if speed_of_r:
            points = sum(len(run["alarm"]) for run in runs)
            speed = points / min(harness.cpu_seconds(partial(_judge, runs, detector, options)) for _ in range(3))
            harness.report(f"{detector}", speed, "points a CPU second")
            floor = _NOUFAILY_TIMES_R if detector == "noufaily" else None
            harness.report(f"{detector}, against R's figure", speed / speed_of_r, "times", at_least=floor)
    harness.report("Points compared with R", compared[0], "points")
    harness.report("Verdicts that differ", compared[1], "points", at_most=0)
    harness.report("Bounds or statistics that differ", compared[2], "points", at_most=0)
    _through_the_service(by_setting["farrington-noufaily"])
    harness.finish()


def _through_the_service(runs: list[dict]) -> None:
    points = _COPIES * sum(len(run["alarm"]) for run in runs)
    with harness.scratch() as folder:
        rows = [{"counts": run["counts"], "frequency": run["freq"], "first": run["first"]} for run in runs]
        (path := folder / "series.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows) * _COPIES)
        usage = harness.run_command("detect", path, "--detector", "noufaily", "--json")
        harness.report("tocsin detect with noufaily, start included", points / usage.cpu_seconds, "points a CPU second")
        with Client(data=folder / "data") as client:
            latest = [count_series(runs[0]["counts"], frequency=52, first=len(runs[0]["counts"]) - 1)]
            median, _ = harness.milliseconds(lambda: list(client.detect_each(latest, "noufaily")), 50)
            harness.report("The latest week of one series, through gRPC", median, "ms")


if __name__ == "__main__":
    main()
