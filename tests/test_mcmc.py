"""Seeds, chains on threads, progress and diagnostics."""

import io
import math
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from arviz_stats.base import array_stats
from scipy.signal import lfilter

from motifmir.mcmc.chains import Workers
from motifmir.mcmc.diagnostics import effective_size, rhat
from motifmir.mcmc.progress import progress_bar
from motifmir.mcmc.seeds import stream


@pytest.mark.parametrize(("memory", "offset"), [(0, 0), (0.9, 0), (0.5, 1), (-0.4, 0)])
@pytest.mark.parametrize("ties", [False, True])
def test_diagnostics_equal_arviz(memory, offset, ties):
    draws = lfilter([1], [1, -memory], np.random.default_rng(1).normal(size=(4, 2001)))
    draws[0] += offset
    draws = draws.round() if ties else draws
    assert rhat(draws) == pytest.approx(array_stats.rhat(draws), abs=1e-9)
    assert effective_size(draws) == pytest.approx(array_stats.ess(draws), rel=0.02)


def test_constant_traces():
    assert (rhat(np.ones((2, 50))), effective_size(np.ones((2, 50)))) == (1, 100)
    assert rhat([[1] * 50, [2] * 50]) == math.inf


def test_streams_depend_on_the_seed_and_key_alone():
    firsts = [stream(*key).random() for key in [(1, 0), (1, 0), (1, 1), (2, 0), (1, 0, 0)]]
    assert firsts[0] == firsts[1] and len(set(firsts)) == 4


class Counter:
    done = 0

    def advance(self, sweeps):
        self.done += sweeps


def test_chains_run_exactly_as_long_as_asked():
    chains, reported = [Counter() for _ in range(3)], []
    with Workers(2) as workers:
        workers.advance(chains, [12_345] * 3, reported.append)
    assert [chain.done for chain in chains] == [12_345] * 3 and sum(reported) == 3 * 12_345


def test_chains_take_turns_and_the_one_furthest_behind_goes_first(monkeypatch):
    monkeypatch.setattr("motifmir.mcmc.chains.SECONDS_PER_TURN", 0)
    turns = []
    chains = [SimpleNamespace(advance=lambda _, name=name: turns.append(name)) for name in "abc"]
    with Workers(1) as workers:
        workers.advance(chains, [2, 4, 0])
    assert "".join(turns) == "bbabab"


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    with progress_bar("Sampling", 10) as advance:
        advance(5)
    shown = screen.getvalue()
    assert ("Sampling" in shown and "50%" in shown and "left" in shown) if terminal else not shown
