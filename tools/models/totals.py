"""Fit the weights that choose an event's totals, on WHO's Disease Outbreak News, and print cross-validated figures."""

import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from tocsin_ner.annotator import Annotator
from tocsin_ner.events import totals
from tocsin_ner.events.drafts import Draft

FOLDS = 5
PENALTY = 1.0
CREDIT = "Fitted on WHO's Disease Outbreak News, with the counts tabulated by Carlson et al. (github.com/cghss/dons)."


class Report(NamedTuple):
    draft: Draft | None
    wanted: dict[str, int]
    """The tabulated totals that the text states."""
    fold: int


def read_reports(folder: Path) -> Iterator[Report]:
    annotator = Annotator.load()
    with gzip.open(folder / "who-don" / "reports.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if len(row["events"] or []) != 1 or not row["events"][0]["iso3"]:
                continue
            gold = row["events"][0]
            result = annotator.annotate(row["text"], published=date.fromisoformat(row["published"][:10]))
            draft = next(annotator.default.events.drafts(result.title, result.body), None) if result.events else None
            written = "".join(row["text"].split()).replace(",", "")
            tabulated = {"cases": gold["cases_total"], "deaths": gold["deaths"]}
            wanted = {kind: value for kind, value in tabulated.items() if value and str(value) in written}
            # Reports on one outbreak share their wording, so they stay in one fold.
            yield Report(draft, wanted, zlib.crc32(f"{gold['disease']} {gold['iso3']}".encode()) % FOLDS)


def fit_kind(choices: list[tuple[list[dict[str, float]], list[bool]]]) -> dict[str, float]:
    """Maximise the likelihood that the choice falls on any of the counts with the right value."""
    names = sorted({name for rows, _ in choices for row in rows for name in row})
    longest = max(len(rows) for rows, _ in choices)
    table = np.zeros((len(choices), longest, len(names)))
    absent, wrong = np.full((2, len(choices), longest), -np.inf)
    for number, (rows, right) in enumerate(choices):
        table[number, : len(rows)] = [[row.get(name, 0) for name in names] for row in rows]
        absent[number, : len(rows)] = 0
        wrong[number, np.flatnonzero(right)] = 0

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        every, good = (logsumexp(scores + mask, axis=1, keepdims=True) for mask in (absent, wrong))
        chances = np.exp(scores + absent - every) - np.exp(scores + wrong - good)
        gradient = np.tensordot(chances, table, 2) + PENALTY * weights
        return (every - good).sum() + PENALTY * weights @ weights / 2, gradient

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True)}


def fit(reports: list[Report]) -> totals.Weights:
    weights: dict[str, dict[str, float]] = {}
    for kind in totals.KINDS:
        choices = []
        for draft, wanted, _ in reports:
            if draft and kind in wanted:
                candidates = draft.candidates(kind)
                cases = totals.choose("cases", draft.candidates("cases"), weights, None) if kind == "deaths" else None
                right = [candidate.count.value == wanted[kind] for candidate in candidates]
                if any(right) and not all(right):
                    choices.append((totals.features(candidates, cases), right))
        weights[kind] = fit_kind(choices)
    return weights


def cross_validate(reports: list[Report]) -> dict[str, float]:
    hits: dict[str, list[bool]] = {kind: [] for kind in totals.KINDS}
    for fold in range(FOLDS):
        weights = fit([report for report in reports if report.fold != fold])
        for draft, wanted, _ in (report for report in reports if report.fold == fold):
            chosen = draft.totals(weights) if draft else (None, None)
            for kind, candidate in zip(totals.KINDS, chosen, strict=True):
                if kind in wanted:
                    hits[kind].append(candidate is not None and candidate.count.value == wanted[kind])
    return {kind: round(sum(found) / len(found), 3) for kind, found in hits.items()}


def main(folder: Path) -> None:
    reports = list(read_reports(folder))
    scores = cross_validate(reports)
    model = {"format": 1, "data": CREDIT, "cross_validated": scores, "weights": fit(reports)}
    totals.WEIGHTS_FILE.write_text(json.dumps(model, indent=1) + "\n", encoding="utf-8")
    print(f"Totals chosen right in {len(reports)} reports, cross-validated by outbreak: {scores}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data"))
