"""Undo and redo."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    def __init__(self) -> None:
        self.past, self._future = list[State](), list[State]()

    def record(self, state: State) -> None:
        """Remember the state that a change is about to replace."""
        self.past.append(state)
        self._future.clear()

    def travel(self, key: str, present: State) -> State:
        """The state that "Undo" or "Redo" leads to; the present one if there is no other."""
        source, target = (self.past, self._future) if key == "Undo" else (self._future, self.past)
        if not source:
            return present
        target.append(present)
        return source.pop()
