"""The built files. `npm run check` holds them to their sources."""

import re
from pathlib import Path

import pytest

from bgtools.render.viewer import bundle

BUILT = sorted(Path(bundle.__file__).with_name("built").iterdir())


@pytest.mark.parametrize("path", BUILT, ids=lambda path: path.name)
def test_no_bundle_can_close_its_element_or_keep_it_open(path):
    assert re.findall(r"(?i)</script|</style|<!--", path.read_text(encoding="utf-8")) == []
