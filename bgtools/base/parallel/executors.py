"""One interface for running a function over tasks: in this process, in a pool of processes, or on a cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, Self, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

TASKS_AHEAD_PER_WORKER = 8  # results are taken in order, so one slow task must not leave the others idle


class Failure(NamedTuple):
    """Stands for the result of a task that killed its worker."""

    reason: str


class Executor:
    """Runs tasks one by one, here. Use any executor in a `with` block."""

    is_local = True  # its workers are on this machine

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], worth_spreading: int = 2
    ) -> Iterator[tuple[Task, Result | Failure]]:
        """Each task with its result, in order. Only a few tasks are drawn ahead of the results taken.

        Fewer tasks than `worth_spreading` do not pay for starting processes.
        """
        return ((task, function(task)) for task in tasks)

    def close(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class SpreadingExecutor(Executor):
    """Keeps a bounded window of tasks in flight on workers."""

    def window(self) -> int:
        raise NotImplementedError

    def submit(self, function: Callable[[Task], Result], task: Task) -> Any:
        raise NotImplementedError

    def collect(self, function: Callable[[Task], Result], task: Task, future: Any) -> Result | Failure:
        raise NotImplementedError

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], worth_spreading: int = 2
    ) -> Iterator[tuple[Task, Result | Failure]]:
        waiting, flying = iter(tasks), deque[tuple[Task, Any]]()
        while True:
            flying.extend(
                (task, self.submit(function, task)) for task in islice(waiting, max(0, self.window() - len(flying)))
            )
            if not flying:
                return
            task, future = flying.popleft()
            yield task, self.collect(function, task, future)
