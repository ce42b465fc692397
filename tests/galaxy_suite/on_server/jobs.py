"""How all the jobs of the other files ran, as recorded by probe.py. This file must come last."""

import json

import pytest

from tests.galaxy_suite.drift import commands
from tests.galaxy_suite.on_server.setting_up import SLOTS


@pytest.fixture(scope="module")
def jobs(server):
    records = map(json.loads, server.probe_log.read_text().splitlines())
    jobs = [job for job in records if job["command"] != "--version"]
    assert {job["command"] for job in jobs} == set(commands()) - {"warmup"}
    return jobs


def test_no_job_compiles_though_the_install_is_read_only_and_each_home_is_new(jobs):
    assert not any(job["writable"] for job in jobs)
    assert len({job["home"] for job in jobs}) == len(jobs)
    assert {"discover", "groupmir", "scan"} <= {j["command"] for j in jobs if j["uses_kernels"]}
    assert [job for job in jobs if job["compiled"]] == []


def test_no_job_uses_more_threads_than_its_slots(jobs):
    assert {job["slots"] for job in jobs} == {SLOTS}
    assert max(job["largest_pool"] for job in jobs) == SLOTS
    assert [job for job in jobs if job["native_threads"] > 0] == []
    assert [job for job in jobs if job["cores_used"] > 1.05 * SLOTS] == []
