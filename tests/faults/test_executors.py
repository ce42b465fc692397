"""Wherever the chains run, the tables are the same."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

import motifmir
from motifmir.cli._main import main
from motifmir.groupmir import run as groupmir_run
from motifmir.mcmc import remote
from tests.faults.programs import (
    DISCOVER,
    GROUPMIR,
    MIRNA,
    MRNA,
    PRIOR,
    SEQUENCES,
    ending,
    started,
    tables,
)

BRIEF = motifmir.Sampling(chains=3, iterations=60)


def groups(executor=None, sampling=BRIEF, **settings):
    cohort, chosen = motifmir.load_cohort(MRNA, MIRNA, PRIOR), motifmir.GroupMirSettings(**settings)
    result = motifmir.find_groups(cohort, chosen, sampling, executor=executor)
    return result.trace.to_csv(), result.edges.to_csv(), result.members.to_csv()


def motifs(executor=None, sampling=BRIEF, **settings):
    chosen = motifmir.MotifSettings(motifs=2, **settings)
    result = motifmir.discover(SEQUENCES, None, chosen, sampling, executor=executor)
    return [result.table(name).to_csv() for name in ("trace", "motifs", "sites")]


class Watched(Executor):
    """Passes tasks on to another executor, and calls `watch` with their arguments so far."""

    def __init__(self, executor, watch=lambda tasks: None):
        self.executor, self.watch, self.tasks = executor, watch, []

    def submit(self, function, *arguments):
        self.tasks.append(arguments)
        self.watch(self.tasks)
        return self.executor.submit(function, *arguments)


@pytest.fixture(autouse=True)
def short_trips(monkeypatch):
    monkeypatch.setattr(remote, "SECONDS_PER_TRIP", 0.002)


@pytest.fixture(scope="module")
def expected():
    return groups(), motifs()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    local = {"host": "127.0.0.1", "dashboard_address": None, "processes": True}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    folder = str(tmp_path_factory.mktemp("dask"))
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, local_directory=folder, **local) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes(expected, method):
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert (groups(pool), motifs(pool)) == expected


@pytest.mark.parametrize(
    ("sampler", "settings"),
    [
        (groups, {}),
        (groups, {"model": "paper"}),
        (motifs, {"sites": "any"}),
        (motifs, {"sites": "one", "width": 12}),
    ],
)
def test_threads_and_each_model(sampler, settings):
    with ThreadPoolExecutor(2) as pool:
        assert sampler(pool, **settings) == sampler(**settings)


def test_runs_stop_by_convergence_at_the_same_sweep(monkeypatch):
    monkeypatch.setattr(groupmir_run, "FIRST_BURN_IN", 4)
    monkeypatch.setattr(groupmir_run, "FIRST_KEPT", 8)
    monkeypatch.setattr(remote, "SECONDS_PER_TRIP", 0.05)
    until_agreed = motifmir.Sampling(chains=2)
    with ThreadPoolExecutor(2) as pool:
        found = groups(pool, until_agreed, max_iterations=800)
        assert motifs(pool, until_agreed) == motifs(None, until_agreed)
    assert found == groups(None, until_agreed, max_iterations=800)
    assert int(found[0].splitlines()[-1].split(",")[2]) > 12  # it took several rounds


def test_the_data_is_sent_once_and_never_with_a_chain(monkeypatch):
    monkeypatch.setattr(remote, "_this_worker", remote._Worker())
    with ThreadPoolExecutor(1) as pool:
        groups(watched := Watched(pool), motifmir.Sampling(chains=1, iterations=200))
    (data,) = [data for _, _, data, *_ in watched.tasks if data]
    largest = max(remote.unpack(data), key=np.count_nonzero).tobytes("A")
    assert len(watched.tasks) > 5 and largest in data
    assert not any(largest in chain for _, _, _, chain, *_ in watched.tasks)


def test_a_broken_pool_is_a_sentence():
    def kill(tasks):
        if len(tasks) == 5:
            os.kill(worker, signal.SIGKILL)

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        worker = pool.submit(os.getpid).result()
        with pytest.raises(motifmir.MotifmirError, match="workers were lost"):
            groups(Watched(pool, kill))


def test_a_worker_with_other_code_is_refused():
    with pytest.raises(motifmir.MotifmirError, match="another version"):
        remote._trip("another digest", "", None, b"", 1, 1.0)


def test_dask_outlives_a_worker_killed_while_it_runs_a_chain(cluster, expected, tmp_path):
    def arm():
        from motifmir.groupmir.chain import Chain

        advance = Chain.advance

        def die_half_way(chain, sweeps):
            advance(chain, sweeps)
            if chain.left < 30 and armed.exists():
                armed.unlink(missing_ok=True)
                os.kill(os.getpid(), signal.SIGKILL)

        Chain.advance = die_half_way

    (armed := tmp_path / "armed").touch()
    cluster.run(arm)
    assert groups(cluster.get_executor(pure=False)) == expected[0]
    assert not armed.exists()


@pytest.mark.parametrize("command", [DISCOVER, GROUPMIR], ids=lambda command: command[0])
def test_dask_threads_and_merged_jobs_from_the_command_line(cluster, tmp_path, command):
    def run(*arguments, name):
        assert main([*map(str, arguments), "-o", str(tmp_path / name)]) == 0
        return tmp_path / name

    command = [*command, "--iterations", 60, "--chains", 2]
    count_tasks = lambda dask_scheduler: dask_scheduler.n_tasks  # noqa: E731
    before = cluster.run_on_scheduler(count_tasks)
    with started(*command, "--dask", cluster.scheduler.address, "-o", tmp_path / "dask") as process:
        status, said = ending(process)
    assert status == 0, said
    assert cluster.run_on_scheduler(count_tasks) >= before + 2
    jobs = [run(*command, "--chain-index", index, name=str(index)) for index in range(2)]
    assert tables(tmp_path / "dask") == tables(run(*command, name="threads"))
    assert tables(tmp_path / "dask") == tables(run("merge", *jobs, name="merged"))


def test_no_scheduler_or_no_dask_is_a_sentence(cli, tmp_path, monkeypatch):
    hasty = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "0.5s"}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        arguments = [*DISCOVER, "-o", tmp_path / "out", "--dask", address]
        with started(*arguments, env=hasty) as process:
            assert ending(process) == (1, f"Error: No Dask scheduler answers at {address}.\n")
        monkeypatch.setitem(sys.modules, "distributed", None)
        outcome = cli(*arguments)
    assert outcome.status == 1 and "motifmir[dask]" in outcome.err
    assert cli(*arguments[:-1], "").status == 2
    assert not list(tmp_path.iterdir())


def test_threads_import_nothing_that_other_executors_need():
    code = "import sys, motifmir; motifmir.discover, motifmir.find_groups; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"dask", "distributed", "motifmir.mcmc.remote"} & set(loaded)
