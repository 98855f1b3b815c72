import pytest

from bgtools import Archive
from tests.support import write_collection


@pytest.fixture
def inputs(tmp_path):
    return write_collection(tmp_path / "in", range(6))


@pytest.fixture
def archive(tmp_path, inputs):
    archive = Archive(tmp_path / "archive")
    archive.add(inputs)
    return archive
