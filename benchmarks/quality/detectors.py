"""The detectors' verdicts and bounds against those of R's `surveillance` package."""

import numpy as np

from benchmarks.catalogue import benchmark
from benchmarks.figures import report
from benchmarks.parts.detectors import SETTINGS, judge, reference_runs
from tocsin_signals.detectors import Verdicts


def _differences(run: dict, verdicts: Verdicts) -> tuple[int, int]:
    """The verdicts that differ, and the bounds or statistics that do by more than 1 in 10,000."""
    ours, theirs = verdicts.upper_bound, run.get("upperbound")
    if "statistic" in run:
        reset = verdicts.alarm & run["params"].get("reset", False)  # R reports the sum after starting again
        ours, theirs = np.where(reset, 0, verdicts.statistic), run["statistic"]
    close = np.isclose(ours, np.array(theirs, float), rtol=1e-4, atol=1e-6, equal_nan=True)
    return int(np.sum(verdicts.alarm != np.array(run["alarm"], bool))), int(np.sum(~close))


@benchmark
def detectors_agree() -> None:
    compared = np.zeros(3, int)
    for setting, runs in reference_runs().items():
        for run, verdicts in zip(runs, judge(runs, *SETTINGS[setting][:2]), strict=True):
            compared += [len(verdicts.alarm), *_differences(run, verdicts)]
    report("Points compared with R", compared[0], "points")
    report("Verdicts that differ", compared[1], "points", at_most=0)
    report("Bounds or statistics that differ", compared[2], "points", at_most=0)
