"""Records what a release stores, for tests/release to hold every later commit to.

python -m scripts.pin_release CHECKOUT NAME

CHECKOUT is a folder with the release's source, and the pin goes to tests/data/release-NAME.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from scripts.release.checkouts import ROOT, run_with


def pin(checkout: Path, target: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "pin")
        folder.mkdir()
        run_with(checkout, "write_files.py", checkout.resolve(), folder, scratch=Path(temporary))
        shutil.copytree(folder, target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("name")
    arguments = parser.parse_args()
    target = ROOT / "tests" / "data" / f"release-{arguments.name}"
    if target.exists():
        parser.error(f"{target} exists, and a release is pinned once")
    pin(arguments.checkout, target)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
