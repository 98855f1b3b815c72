import os
import random

from bgtools.base.cache import Cache
from bgtools.base.parallel.executors import Executor


def test_only_what_is_missing_is_computed(empty_cache):
    cache, computed = Cache("salt", int), []

    def square(number):
        computed.append(number)
        return number * number

    assert [list(cache.map(square, tasks, Executor())) for tasks in ([0, 2], [3, 2, 0])] == [[0, 4], [9, 4, 0]]
    assert computed == [0, 2, 3]
    assert (Cache("other salt", int).get(2), Cache("salt", int, is_on=False).get(2)) == (None, None)


def test_an_entry_of_another_type_is_damaged(empty_cache, caplog):
    Cache("salt", str).put(1, "one")
    assert (Cache("salt", int).get(1), "is damaged" in caplog.text) == (None, True)


def test_the_cache_keeps_to_its_limit_and_keeps_what_is_used(empty_cache, monkeypatch):
    monkeypatch.setenv("BGTOOLS_CACHE_MB", "1")
    cache, noise = Cache("salt", str), random.Random(1).randbytes(1000).hex()
    cache.put("dear", noise)
    for task in range(2000):
        assert cache.get("dear") == noise
        cache.put(task, noise)
    assert 500_000 < sum(map(os.path.getsize, empty_cache.rglob("*.z"))) <= 1024 * 1024
