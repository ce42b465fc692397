"""The files here run only when named, as `make test-galaxy` does: they need a real Galaxy."""

from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from tests.galaxy_suite.on_server.setting_up import install, launched

    folder = tmp_path_factory.mktemp("install")
    with ThreadPoolExecutor() as pool:
        installing = pool.submit(install, folder)  # it compiles while Galaxy starts
        with launched(tmp_path_factory.mktemp("galaxy"), folder / "venv" / "bin") as throwaway:
            installing.result()
            yield throwaway
