"""Archives as the first release left them."""

import hashlib
import json


def to_format_1(archive):
    for path in archive.path.glob("segments/*/index*.json"):
        index = json.loads(path.read_bytes())
        files = [
            {key: file[key] for key in ("name", "sha256", "format", "is_whole")}
            | {
                "matches": [
                    {key: m[key] for key in ("number", "fingerprint", "depth", "engine")} for m in file["matches"]
                ]
            }
            for file in index["files"]
        ]
        checksum = hashlib.sha256(json.dumps([files, index["tables"]], sort_keys=True).encode()).hexdigest()
        old = {"version": 1, "written_by": "0.1.0", "files": files, "tables": index["tables"], "checksum": checksum}
        path.write_text(json.dumps(old))
    manifest = archive.path / "bgtools-archive.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"version": 1}))
    (archive.path / "lock").unlink()
    return archive


def format_of(archive):
    return json.loads((archive.path / "bgtools-archive.json").read_bytes())["version"]


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
