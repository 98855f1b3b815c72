import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import bgtools
from bgtools.analysis import pricing as analysing
from bgtools.analysis import search
from bgtools.base.parallel.executors import Failure
from bgtools.base.parallel.workers import Workers
from tests.support import CLUB, COMMAND, run, run_json, write, write_collection

MATCH = CLUB / "02-bo-cleo.txt"


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_results_do_not_depend_on_the_number_of_cores():
    one, two = (run_json("analyze", MATCH, "--depth", "quick", "--no-cache", "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert one["players"][0]["pr"] > 0


def test_a_large_audit_is_the_same_in_a_pool(tmp_path):
    text = (CLUB / "01-bo-ada.mat").read_text(encoding="utf-8")
    for number in range(20):
        write(tmp_path / f"{number}.mat", f"; {'x' * 10_000}\n" * 30 + text)
    assert run_json("audit", tmp_path, "--jobs", 1) == run_json("audit", tmp_path, "--jobs", 2)


def test_a_script_needs_no_main_guard_even_under_spawn(tmp_path):
    script = "import multiprocessing, bgtools\nmultiprocessing.set_start_method('spawn')\n"
    script += f"print(len(bgtools.load({str(MATCH)!r}).analyze('quick', cache=False, jobs=2).players))"
    done = subprocess.run([sys.executable, write(tmp_path / "script.py", script)], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("2\n", "")


def test_a_task_that_kills_its_worker_costs_only_itself(caplog):
    def square_or_die(number):
        return os._exit(1) if number == 3 else number * number

    with Workers(2).start() as executor:
        results = [result for _, result in executor.map(square_or_die, range(6))]
    assert isinstance(results.pop(3), Failure)
    assert (results, "crashed" in caplog.text) == ([0, 1, 4, 16, 25], True)


def test_a_repeat_comes_from_the_cache_and_damage_costs_one_entry(empty_cache, monkeypatch, caplog):
    matches, asked = bgtools.load(MATCH, jobs=1), []
    first = matches.analyze("quick")
    monkeypatch.setattr(analysing, "answer", lambda *question: asked.append(1) or search.answer(*question))
    assert (matches.analyze("quick").rolls.equals(first.rolls), asked) == (True, [])
    entry = next(empty_cache.glob("*/*"))
    entry.write_bytes(entry.read_bytes()[:-9])
    assert matches.analyze("quick").rolls.equals(first.rolls)
    assert (0 < len(asked) <= 12, "is damaged" in caplog.text) == (True, True)


def test_a_cache_that_cannot_be_written_is_only_a_warning(tmp_path):
    blocked = {"BGTOOLS_CACHE": str(write(tmp_path / "file", "") / "cache")}
    done = run("analyze", write_collection(tmp_path / "in", [1]), "--depth", "quick", "-j", 1, env=blocked)
    assert (done.returncode, done.stderr.count("not cached")) == (0, 1)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_an_interrupted_run(empty_cache, stop):
    process = subprocess.Popen(
        [*COMMAND, "analyze", CLUB, "-j", "2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a suite run in the background ignores it
    )
    wait_for(lambda: list(empty_cache.glob("*/*.z")))
    children = psutil.Process(process.pid).children(recursive=True)
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert (len(children) >= 2, process.returncode) == (True, 130 if stop == signal.SIGINT else -9)
    wait_for(lambda: not any(map(is_alive, children)), 10)


def test_no_worker_outlives_a_killed_parent_where_orphans_keep_their_parents_id(tmp_path):
    """As they do on Windows."""
    write(tmp_path / "sitecustomize.py", "import os\nparent = os.getppid()\nos.getppid = lambda: parent\n")
    script = "import sys\nfrom bgtools.base.parallel.workers import Workers\nexecutor = Workers(2).start()\n"
    script += "print(list(executor.map(abs, [-1, -2])), flush=True)\nsys.stdin.read()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, text=True, **pipes) as process:
        assert process.stdout.readline() == "[(-1, 1), (-2, 2)]\n"
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    try:
        assert len(children) >= 2
        wait_for(lambda: not any(map(is_alive, children)), 10)
    finally:
        for child in filter(is_alive, children):
            child.terminate()


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(tmp_path, empty_cache):
    pytest.importorskip("distributed")
    from scripts.cluster import local_cluster

    write_collection(tmp_path / "in", range(4))
    with local_cluster(tmp_path / "elsewhere", 2) as cluster:
        remote = ["--scheduler", cluster.address]
        assert run_json("audit", "in", *remote, cwd=tmp_path) == run_json("audit", "in", cwd=tmp_path)
        command = [*COMMAND, "import", "in", "--into", "archive", "--depth", "quick", *remote]
        process = subprocess.Popen(command, cwd=tmp_path)
        wait_for(lambda: list(empty_cache.glob("*/*.z")))
        cluster.workers[0].kill()
        assert process.poll() is None
        assert process.wait(timeout=120) == 0
    stored, local = (
        bgtools.load(tmp_path / "archive").analyze(),
        bgtools.load(tmp_path / "in").analyze("quick", cache=False),
    )
    for table in ("rolls", "cubes", "players"):
        assert getattr(stored, table).drop(columns="file").equals(getattr(local, table).drop(columns="file"))
