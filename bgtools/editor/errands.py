"""Slow questions, answered in another process so that no key waits for them."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from bgtools.base.parallel.executors import Failure
from bgtools.base.parallel.pool import PoolExecutor
from bgtools.errors import BgtoolsError

Job = Callable[[], Any]
_worker = PoolExecutor(1)


def _done(job: Job) -> Any:
    try:
        return job()
    except BgtoolsError as error:
        return Failure(str(error))


class Errand:
    """Jobs that are done one after another, for as long as somebody polls."""

    latest: ClassVar[Any] = None  # of all errands: jobs are never queued, as most are dropped before their turn

    def __init__(self, jobs: Iterable[Job] = ()) -> None:
        self._jobs = list(jobs)
        self._running: Any = None
        self.answers: list[Any] = []
        self.error: str | None = None

    @property
    def is_busy(self) -> bool:
        return not self.error and len(self.answers) < len(self._jobs)

    def poll(self) -> None:
        if self._running and self._running[1].done():
            answer, self._running = _worker.collect(_done, self._jobs[len(self.answers)], self._running), None
            if isinstance(answer, Failure):
                self.error = answer.reason
            else:
                self.answers.append(answer)
        if self.is_busy and not self._running and (not Errand.latest or Errand.latest[1].done()):
            self._running = Errand.latest = _worker.submit(_done, self._jobs[len(self.answers)])

    def stop(self) -> None:
        self._jobs, self._running = self._jobs[: len(self.answers)], None

    def view(self) -> dict[str, Any]:
        progress = len(self.answers) / (len(self._jobs) or 1)
        return {"answers": self.answers, "error": self.error, "is_busy": self.is_busy, "progress": progress}
