"""The base of the small values that are made for every roll."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace


class Value(Struct, frozen=True, order=True, gc=False, array_like=True):
    """A frozen record, like a named tuple but several times cheaper. It must be part of no reference cycle."""

    def _replace(self, **changes: object) -> Self:
        return replace(self, **changes)
