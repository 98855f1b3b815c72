"""The only way from DuckDB to the disk. It has no means to write, whatever a query says."""

import datetime
from pathlib import Path
from typing import IO, Any

from fsspec import AbstractFileSystem


class ReadOnlyFiles(AbstractFileSystem):  # type: ignore[misc]
    """The files that have been shared, each under a number."""

    protocol, cachable = "table", False

    def __init__(self) -> None:
        super().__init__()
        self._paths: dict[str, Path] = {}

    def share(self, path: Path) -> str:
        """The name by which DuckDB can read the file."""
        name = f"{self.protocol}://{len(self._paths)}"
        self._paths[self._strip_protocol(name)] = path
        return name

    def info(self, path: str, **_: Any) -> dict[str, Any]:
        if self._strip_protocol(path) not in self._paths:
            raise FileNotFoundError(path)
        return {"name": path, "type": "file", "size": self._paths[self._strip_protocol(path)].stat().st_size}

    def modified(self, path: str) -> datetime.datetime:
        return datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)  # a stored table never changes

    def _open(self, path: str, mode: str = "rb", **_: Any) -> IO[bytes]:
        if mode != "rb":
            raise PermissionError("a query cannot write")
        return self._paths[path].open("rb")
