import pytest

import tilestar


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILESTAR_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def solver():
    with tilestar.Solver() as solver:
        yield solver
