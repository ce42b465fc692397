import socket

import pytest

from motifmir.cytoscape_bridge import write_result
from motifmir.groupmir.run import find_groups
from motifmir.groupmir.settings import Design
from motifmir.groupmir.simulate import simulate_groups
from motifmir.mcmc.settings import Sampling
from tests.cytoscape.making import with_odd_names
from tests.cytoscape.stand_in import StandIn


@pytest.fixture(scope="session")
def simulated():
    return find_groups(simulate_groups(seed=1).cohort, sampling=Sampling(iterations=300, chains=2))


@pytest.fixture(scope="session")
def nothing_found():
    cohort = simulate_groups(Design(genes=30, mirnas=5, groups=0), seed=1).cohort
    return find_groups(cohort, sampling=Sampling(iterations=100, chains=2))


@pytest.fixture(scope="session")
def result(simulated):
    """A simulated result in which some members have awkward names."""
    return with_odd_names(simulated)


@pytest.fixture(scope="session")
def folder(result, tmp_path_factory):
    path = tmp_path_factory.mktemp("groups") / "result"
    write_result(result, path)
    return path


@pytest.fixture
def stand_in():
    with StandIn() as server:
        yield server


@pytest.fixture
def closed_url():
    """A loopback port that was ours a moment ago, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{holder.getsockname()[1]}/v1"
