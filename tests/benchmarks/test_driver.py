"""The driver, on real services and invented rows, and its judgement of costs that are given."""

import os
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

import pytest

from benchmarks import catalogue, data
from benchmarks.driver import COMMAND, GRPC, HTTP, INTERFACES, Job, Measured, difference, feature, run_feature
from benchmarks.features import signals
from benchmarks.figures import findings, report, summary
from benchmarks.installations import Workshop
from benchmarks.measuring import Usage


@pytest.fixture(autouse=True)
def _nothing_found_yet():
    for items in vars(findings).values():
        items.clear()


@pytest.fixture(scope="module")
def shop():
    with closing(Workshop(["signals"])) as opened:
        yield opened


def test_a_feature_gives_one_answer_through_every_interface(shop, monkeypatch):
    monkeypatch.setattr(data, "rows", lambda _: [{"freq": 52, "counts": [2, 0, 5, 1] * 90}])
    seen = []
    run_feature("detect", replace(signals.detect, size=20, check=seen.append), shop, long=False)
    assert not [fault for fault in findings.faults if "answer" in fault]
    assert [tuple(usages) for usages in seen[0].usages] == [INTERFACES] * 3
    assert seen[0].usages[2][COMMAND].services_cpu_seconds > 0
    assert seen[0].usages[2][HTTP].services_megabytes > 20
    assert "| detect | 1; 2; 20 series |" in summary(findings)


def test_answers_that_differ_and_interfaces_that_cannot_call_are_named(shop):
    @feature(20, "things")
    def policy(shop, size):
        return Job(None, lambda client: {"sensitivity": -1}, lambda wire: wire.call("GetAlertPolicy"))

    run_feature("policy", policy, shop, long=False)
    assert "Python and gRPC answer differently: sensitivity: -1 against" in findings.faults[0]
    assert findings.features[0][COMMAND] == "cannot"


def test_scores_may_differ_only_in_their_last_digits():
    assert not difference([{"score": 0.95498907}], [{"score": 0.95498913}])
    assert difference([{"score": 0.95}], [{"score": 0.96}]) == "score: 0.95 against 0.96"
    assert difference([{"score": 0.95}], [{}]) == "score: 0.95 against None"


def costs(**by_interface):
    usages = ({name: Usage(0, 0, own[size], 0, 0) for name, own in by_interface.items()} for size in range(3))
    return Measured((0, 100, 1000), tuple(usages))


def test_growth_and_gaps_are_net_of_the_fixed_cost():
    measured = costs(Command=(5, 7, 25), gRPC=(0, 2, 20), HTTP=(0, 2, 200))
    assert [measured.growth(name, "cpu_seconds", 0.02) for name in (COMMAND, GRPC, HTTP)] == [10, 10, 100]
    assert measured.gaps() == {HTTP: 10}


def test_a_cost_in_proportion_grows_ten_times_whatever_the_least_size():
    measured = replace(costs(gRPC=(50, 100, 1000)), sizes=(50, 100, 1000))
    assert measured.growth(GRPC, "cpu_seconds", 0.02) == pytest.approx(10)


def test_noise_is_neither_growth_nor_a_gap():
    measured = costs(Command=(2, 2.001, 2.4), gRPC=(0.001, 0.0011, 0.01))
    assert max(measured.growth(name, "cpu_seconds", 0.02) for name in (COMMAND, GRPC)) < 1
    assert not measured.gaps()


def test_a_failure_and_a_miss_are_faults_that_stop_nothing(monkeypatch):
    offered = {"broken": lambda: 1 / 0, "slow": lambda: report("time", 3, "s", at_most=2)}
    monkeypatch.setattr(
        catalogue, "declared", lambda _: {name: catalogue.benchmark(run) for name, run in offered.items()}
    )
    with patch.dict(os.environ):
        found = catalogue.run_module("parts.files", list(offered), long=False)
    assert found.faults == ["broken failed: division by zero", "time: 3 s, not at most 2"]


def test_a_data_set_grows_without_copies():
    few = [{"id": str(n), "text": f"a{n} b{n} c{n} d{n}", "kind": n % 2} for n in range(200)]
    grown = data.sample(few, 600, "kind")
    assert len({row["id"] for row in grown}) == 600
    assert len({row["text"] for row in grown}) > 570
    assert all(int(word[1:]) % 2 == row["label"] for row in grown for word in row["text"].split())
