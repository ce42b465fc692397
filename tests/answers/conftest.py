import pytest

from benchmarks.answers_link import true_result
from motifmir.formats.groupmir_folder import write_groups
from motifmir.groupmir.settings import Design


@pytest.fixture(scope="session")
def result():
    """Two groups, among genes of which some are no miRNA's candidate."""
    return true_result(Design(genes=240, mirnas=12, groups=2, density=0.15, noise=0.05), seed=3)


@pytest.fixture(scope="session")
def result_dir(result, tmp_path_factory):
    folder = tmp_path_factory.mktemp("answers") / "groups"
    write_groups(result, folder)
    return folder
