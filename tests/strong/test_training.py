import csv
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from daifugo import DaifugoError
from daifugo._core.ai import weights
from daifugo._core.ai.features import Rows
from daifugo._core.ai.network import NARROW, WIDE, Activity, Network, output
from daifugo.training.gradients import Gradient, add_item, begin_context, end_context
from daifugo.training.run import Run, train
from daifugo.training.trainer import Schedule

SHORT = Schedule(3, matches=(2, 2))


def test_the_gradient_is_the_slope_of_the_output():
    network, gradient, rows, activity = Network(), Gradient(), Rows(), Activity()
    layers, chance = weights.layers(network), np.random.default_rng(0)
    for matrix in layers.values():
        matrix[:] = chance.normal(0, 0.2, matrix.shape)
    np.frombuffer(gradient.second_turned, np.float32).reshape(NARROW, WIDE)[:] = layers["second"].T
    rows.features[:5], rows.starts[:3] = [1, 2, 3, 3, 9], [0, 2, 5]

    def objective(pupil):
        begin_context(network, rows, 0, activity, pupil)
        add_item(network, rows, 1, (1.0, -2.0), activity, pupil)
        end_context(rows, 0, pupil)
        return output(network, activity, 0) - 2 * output(network, activity, 1)

    objective(gradient)
    for name, slopes in weights.layers(gradient.sums).items():
        nudge = chance.normal(0, 1e-4, slopes.shape).astype(np.float32)
        before = objective(Gradient())
        layers[name] += nudge
        assert objective(Gradient()) - before == pytest.approx((slopes * nudge).sum(), rel=0.05)
        layers[name] -= nudge


def test_a_run_is_the_same_when_resumed_or_threaded(tmp_path):
    with ThreadPoolExecutor(2) as threads:
        list(Run(tmp_path / "whole", SHORT, 1).go(threads.map))
    next(Run(tmp_path / "halves", SHORT, 1).go())
    assert [point["step"] for point in Run(tmp_path / "halves", SHORT, 1).go()] == [2, 3, 4]
    whole, halves = (np.load(tmp_path / name / "weights.npz") for name in ("whole", "halves"))
    assert all(np.array_equal(whole[name], halves[name]) for name in whole)
    with open(tmp_path / "halves" / "curve.csv") as curve:
        assert [row["step"] for row in csv.DictReader(curve)] == ["1", "2", "3", "4"]
    with pytest.raises(DaifugoError, match="other settings"):
        Run(tmp_path / "halves", SHORT, 2)


def test_the_second_round_goes_on_from_the_first(tmp_path):
    assert [point["step"] for point in train(tmp_path, SHORT, 1)] == [1, 2, 3, 4, 1, 2]
    first, second = (
        np.load(tmp_path / n / "weights.npz")["policy.first"] for n in ("first-round", "")
    )
    assert 0 < np.abs(second - first).max() < 0.01
