import shutil
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import bgbot_cpp
import bgsage
import pytest
from numpy._core._multiarray_umath import __cpu_features__
from packaging.requirements import Requirement

import bgtools
from bgtools.analysis.engines import engine, engine_name
from bgtools.base.parallel import cluster, pool
from bgtools.base.parallel.executors import Executor
from bgtools.errors import EngineError
from bgtools.notation.xgid import from_xgid
from tests.support import CLUB, OPENING, ROOT, run, transcript, write

POSITION = "XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:7:10"
BEAROFF = "XGID=-BBB------------------bbb-:0:0:1:00:0:0:0:7:10"


def requirement():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return next(needed for needed in map(Requirement, project["dependencies"]) if needed.name == "bgsage")


def test_only_the_version_under_test_is_admitted():
    assert str(requirement().specifier) == f"=={metadata.version('bgsage')}"
    assert engine_name().startswith(f"bgsage {metadata.version('bgsage')} (")


@pytest.mark.parametrize(
    ("implementation", "python", "system", "machine", "has_wheel"),
    [
        ("CPython", "3.11", "linux", "x86_64", True),
        ("CPython", "3.14", "linux", "x86_64", True),
        ("CPython", "3.12", "darwin", "x86_64", True),
        ("CPython", "3.14", "darwin", "arm64", True),
        ("CPython", "3.13", "win32", "AMD64", True),
        ("CPython", "3.15", "linux", "x86_64", False),
        ("CPython", "3.15", "darwin", "arm64", False),
        ("CPython", "3.15", "win32", "AMD64", False),
        ("CPython", "3.12", "linux", "aarch64", False),
        ("CPython", "3.12", "linux", "armv7l", False),
        ("CPython", "3.12", "linux", "armv6l", False),
        ("CPython", "3.12", "linux", "i686", False),
        ("CPython", "3.12", "linux", "ppc64le", False),
        ("CPython", "3.12", "linux", "riscv64", False),
        ("CPython", "3.12", "win32", "ARM64", False),
        ("CPython", "3.12", "win32", "x86", False),
        ("CPython", "3.12", "freebsd14", "amd64", False),
        ("CPython", "3.12", "cygwin", "x86_64", False),
        ("CPython", "3.13", "android", "x86_64", False),
        ("PyPy", "3.11", "linux", "x86_64", False),
    ],
)
def test_the_engine_is_required_only_where_it_has_a_wheel(implementation, python, system, machine, has_wheel):
    environment = {
        "platform_python_implementation": implementation,
        "python_version": python,
        "sys_platform": system,
        "platform_machine": machine,
    }
    assert requirement().marker.evaluate(environment) == has_wheel


def pretend_installed(monkeypatch, version):
    real = metadata.version

    def pretended(name):
        if name != "bgsage":
            return real(name)
        if version is None:
            raise metadata.PackageNotFoundError(name)
        return version

    monkeypatch.setattr(metadata, "version", pretended)


OBSTACLES = {
    "not installed": lambda monkeypatch: pretend_installed(monkeypatch, None),
    "version 2.1.0 is installed": lambda monkeypatch: pretend_installed(monkeypatch, "2.1.0"),
    "AVX2": lambda monkeypatch: [
        monkeypatch.setitem(__cpu_features__, feature, present)
        for feature, present in [("SSE2", True), ("AVX2", False)]
    ],
}


def obstruct(monkeypatch, obstacle):
    """From here on, loading the engine gives another message, and starting a worker fails the test."""
    OBSTACLES[obstacle](monkeypatch)
    monkeypatch.setitem(sys.modules, "bgsage", None)
    monkeypatch.setitem(sys.modules, "bgbot_cpp", None)
    monkeypatch.setattr(pool, "_new_pool", lambda workers: pytest.fail("a worker was started"))
    engine.cache_clear()


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_analysis_and_hints_say_why_they_cannot_run_before_any_worker_starts(monkeypatch, empty_cache, obstacle):
    obstruct(monkeypatch, obstacle)
    with pytest.raises(EngineError, match=obstacle):
        bgtools.load(CLUB / "02-bo-cleo.txt").analyze("quick", jobs=2)
    with pytest.raises(EngineError, match=obstacle):
        bgtools.Position(POSITION).hint()


@pytest.fixture
def untested_engine(tmp_path):
    """An environment with another version, which dies when it is loaded."""
    write(tmp_path / "site" / "bgsage-2.1.0.dist-info" / "METADATA", "Name: bgsage\nVersion: 2.1.0\n")
    write(tmp_path / "site" / "bgbot_cpp.py", "import os\nos._exit(132)\n")
    return {"PYTHONPATH": str(tmp_path / "site")}


@pytest.mark.parametrize("command", [("analyze", CLUB, "--depth", "quick", "-j", 2), ("show", POSITION, "--hint")])
def test_a_command_says_it_once_and_exits_with_2(untested_engine, empty_cache, command):
    done = run(*command, env=untested_engine)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "version 2.1.0 is installed" in done.stderr


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_cached_archived_and_stored_analysis_need_no_engine(tmp_path, monkeypatch, empty_cache, obstacle):
    match = write(tmp_path / "a.mat", transcript(*OPENING))
    bgtools.Archive(tmp_path / "archive").add(match, depth="quick")
    expected = bgtools.load(match).analyze("quick").rolls["luck"].tolist()
    obstruct(monkeypatch, obstacle)
    assert bgtools.load(match).analyze("quick").rolls["luck"].tolist() == expected
    assert len(expected) == 2
    shutil.rmtree(empty_cache)
    bgtools.Archive(tmp_path / "archive").add(match, depth="quick")
    assert bgtools.load(tmp_path / "archive").analyze("quick").rolls["luck"].tolist() == expected
    assert len(bgtools.load(match).analyze(stored=True).players) == 2


def test_the_cache_is_found_after_the_engine_is_replaced(tmp_path, untested_engine, empty_cache):
    match = write(tmp_path / "a.mat", transcript(*OPENING))
    bgtools.load(match).analyze("quick")
    done = run("analyze", match, "--depth", "quick", env=untested_engine)
    assert (done.returncode, "Ada" in done.stdout) == (0, True)


def test_an_arm_processor_needs_no_avx2(monkeypatch):
    for feature in ("SSE2", "AVX2", "FMA3"):
        monkeypatch.setitem(__cpu_features__, feature, False)
    assert len(engine.__wrapped__().plays(from_xgid(POSITION), (6, 1))) > 1


def test_a_cluster_analyses_for_a_machine_without_the_engine(tmp_path, monkeypatch, empty_cache):
    class Elsewhere(cluster.ClusterExecutor):
        map, close = Executor.map, Executor.close

    engine()  # stands for the workers' own
    pretend_installed(monkeypatch, None)
    monkeypatch.setattr(Elsewhere, "__init__", lambda self, address: None)
    monkeypatch.setattr(cluster, "ClusterExecutor", Elsewhere)
    match = write(tmp_path / "a.mat", transcript(*OPENING))
    assert bgtools.load(match).analyze("quick", scheduler="elsewhere").rolls["luck"].notna().sum() == 2


def test_a_clusters_worker_without_the_engine_is_not_taken_for_this_machine(monkeypatch):
    distributed = pytest.importorskip("distributed")
    obstruct(monkeypatch, "not installed")
    with (
        distributed.LocalCluster(n_workers=1, processes=False, dashboard_address=None) as threads,
        cluster.ClusterExecutor(threads.scheduler_address) as executor,
        pytest.raises(EngineError, match=r"a worker of the scheduler at .* not installed"),
    ):
        list(executor.map(lambda _: engine.__wrapped__(), [1]))


def as_windows_opens(path):
    return path.encode().decode("cp1252", errors="replace")


@pytest.mark.parametrize("home", ["José", "山田"])
def test_the_engine_loads_from_a_home_folder_that_is_not_ascii(tmp_path, monkeypatch, home):
    def results(evaluator):
        return evaluator.on_roll(from_xgid(POSITION), 1), evaluator.on_roll(from_xgid(BEAROFF), 1)

    expected, directory = results(engine()), Path.cwd()
    shutil.copytree(Path(bgsage.__file__).parent / "_assets", tmp_path / home / "_assets")
    monkeypatch.setattr(bgsage.weights, "__file__", str(tmp_path / home / "weights.py"))
    assert home in bgsage.default_weights().weight_paths_list[0]
    create, load = bgbot_cpp.create_strategy, bgbot_cpp.BearoffDB.load

    def create_on_windows(kind, paths, sizes):
        return create(kind, list(map(as_windows_opens, paths)), sizes)

    monkeypatch.setattr(bgbot_cpp, "create_strategy", create_on_windows)
    monkeypatch.setattr(bgbot_cpp.BearoffDB, "load", lambda self, path: load(self, as_windows_opens(path)))
    assert (results(engine.__wrapped__()), Path.cwd()) == (expected, directory)
