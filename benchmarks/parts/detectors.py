"""The detectors' speed beside that of R's `surveillance` package, as its reference output reports it."""

from collections import defaultdict
from datetime import date
from functools import partial

from benchmarks.catalogue import benchmark
from benchmarks.data import Row, rows
from benchmarks.figures import report
from benchmarks.measuring import cpu_seconds
from tocsin_signals.detectors import Options, Verdicts, detect

# For each of R's settings: the detector, its options, and R's points a CPU second as the data set reports them.
SETTINGS = {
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


def judge(runs: list[dict], detector: str, options: Options) -> list[Verdicts]:
    return [
        detect(detector, run["counts"], frequency=run["freq"], first=run["first"], options=options, days=run["days"])
        for run in runs
    ]


def reference_runs() -> dict[str, list[Row]]:
    """R's runs with their series, by setting."""
    series, by_setting = {row["id"]: row for row in rows("detector-reference/series")}, defaultdict(list)
    for run in rows("detector-reference/runs"):
        if run["setting"] not in SETTINGS:  # R's C3 is not the published one
            continue
        own = series[run["series"]]
        days = list(map(date.fromisoformat, own["dates"])) if run["dated"] else []
        by_setting[run["setting"]].append(run | {"counts": own["counts"], "freq": own["freq"], "days": days})
    return by_setting


@benchmark
def detectors() -> None:
    for setting, runs in reference_runs().items():
        detector, options, speed_of_r = SETTINGS[setting]
        if speed_of_r:
            points = sum(len(run["alarm"]) for run in runs)
            speed = points / min(cpu_seconds(partial(judge, runs, detector, options)) for _ in range(3))
            floor = _NOUFAILY_TIMES_R if detector == "noufaily" else None
            report(
                f"{detector}, at {speed:,.0f} points a CPU second, against R",
                speed / speed_of_r,
                "times",
                at_least=floor,
            )
