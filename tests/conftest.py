import contextlib
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import bgtools
from bgtools.analysis.engines import engine
from tests.support import CLUB, FIRST, ROOT, SECOND, write

os.environ |= {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1", "JUPYTER_PLATFORM_DIRS": "1"}
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One cache for the whole run, its parallel workers included, and never the user's own."""
    base = tmp_path_factory.getbasetemp()
    os.environ["BGTOOLS_CACHE"] = str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BGTOOLS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def real_matches(name):
    folder = Path(os.environ.get("BGTOOLS_TEST_DATA", ROOT.parent / "shared")) / name
    if not folder.is_dir():
        pytest.skip(f"the real matches in {name}/ are other people's data; set BGTOOLS_TEST_DATA to their folder")
    return folder


@pytest.fixture(scope="session")
def corpus():
    return real_matches("corpus")


@pytest.fixture(scope="session")
def xg_folder():
    return real_matches("xg")


@pytest.fixture(scope="session")
def twins():
    return real_matches("twins")


@pytest.fixture(scope="session")
def club(shared_cache):
    return bgtools.load(CLUB, jobs=1).analyze("quick")


@pytest.fixture
def both(tmp_path):
    """A file of two short matches: Ada against Bo, and Cyrus against Bo."""
    return write(tmp_path / "both.mat", FIRST + "\n" + SECOND)


def pytest_sessionstart(session):
    """Compiles the kernel before any test, so that none sees the message."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        with contextlib.suppress(bgtools.BgtoolsError):
            engine()
