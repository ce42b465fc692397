"""The files here run only when named, as `make test-galaxy` does: they need a real Galaxy."""

import pytest


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from tests.galaxy_suite.on_server.setting_up import install, launched

    programs = install(tmp_path_factory.mktemp("install"))
    with launched(tmp_path_factory.mktemp("galaxy"), programs) as throwaway:
        yield throwaway
