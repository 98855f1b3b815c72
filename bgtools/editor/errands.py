"""Slow questions, answered in another process so that no key waits for them."""

import atexit
import time
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from bgtools.base.parallel.executors import Failure
from bgtools.base.parallel.pool import PoolExecutor
from bgtools.errors import BgtoolsError

Job = Callable[[], Any]
_PATIENCE = 5.0  # seconds for which a dropped job may run on; a fresh worker takes a while to load the engine
_worker = PoolExecutor(1)
atexit.register(_worker.close)


def _done(job: Job) -> Any:
    try:
        return job()
    except BgtoolsError as error:
        return Failure(str(error))


@dataclass
class _Running:
    errand: "weakref.ref[Errand]"
    future: Any
    began: float

    @property
    def is_done(self) -> bool:
        return bool(self.future[1].done())


class Errand:
    """Jobs that are done one after another, for as long as somebody polls."""

    running: ClassVar[_Running | None] = None  # of all errands; none is queued, as most are dropped before their turn

    def __init__(self, jobs: Iterable[Job] = ()) -> None:
        self._jobs = list(jobs)
        self.answers: list[Any] = []
        self.error: str | None = None

    @property
    def is_busy(self) -> bool:
        return not self.error and len(self.answers) < len(self._jobs)

    def receive(self, future: Any) -> None:
        answer = _worker.collect(_done, self._jobs[len(self.answers)], future)
        if isinstance(answer, Failure):
            self.error = answer.reason
        else:
            self.answers.append(answer)

    def poll(self) -> None:
        if running := Errand.running:
            owner = running.errand()
            if not running.is_done and (owner or time.monotonic() - running.began < _PATIENCE):
                return
            Errand.running = None
            if not running.is_done:
                _worker.close()
            elif owner:
                owner.receive(running.future)
        if self.is_busy:
            future = _worker.submit(_done, self._jobs[len(self.answers)])
            Errand.running = _Running(weakref.ref(self), future, time.monotonic())

    def stop(self) -> None:
        """Keep the answers so far, and end the work at once."""
        self._jobs = self._jobs[: len(self.answers)]
        if Errand.running and Errand.running.errand() is self:
            Errand.running = None
            _worker.close()

    def view(self) -> dict[str, Any]:
        progress = len(self.answers) / (len(self._jobs) or 1)
        return {"answers": self.answers, "error": self.error, "is_busy": self.is_busy, "progress": progress}
