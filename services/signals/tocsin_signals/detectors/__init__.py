"""Aberration detectors: is the count at each point higher than its history leads one to expect?"""

from tocsin_signals.detectors.catalogue import DETECTORS, NAMES, detect, history_needed
from tocsin_signals.detectors.series import Options, Verdicts

__all__ = ["DETECTORS", "NAMES", "Options", "Verdicts", "detect", "history_needed"]
