"""Feeds mutated match files through reading, auditing, the tables and the writers. Anything but a ReadError is a bug.

python -m scripts.fuzz [--seconds 60] [--seed 1] [FILE...]
"""

import argparse
import faulthandler
import gzip
import json
import tempfile
import time
import traceback
import zlib
from collections import Counter
from functools import reduce
from pathlib import Path
from random import Random

from bgtools.analysis.saved import priced_as_saved
from bgtools.audit.fixing import apply_corrections
from bgtools.audit.resolved import resolved_record
from bgtools.base.resources import data_folder
from bgtools.cli.findings_text import finding_text
from bgtools.dataset.inputs import Source
from bgtools.dataset.replaying import BUG, replay_file
from bgtools.formats import read_document
from bgtools.formats.bgblitz.container import unpack
from bgtools.formats.decoding import decode
from bgtools.formats.writing import WRITERS, write_matches
from bgtools.formats.xg.container import RECORDS, unpack_members
from bgtools.model.findings import Code
from bgtools.model.replayed import ReplayedGame, Status
from bgtools.stats.dice.throws import match_throws
from bgtools.tables.audit import ROW_CLASSES, extend, no_rows
from bgtools.tables.codec import encoded
from bgtools.tables.frames import to_arrow

SLOW_SECONDS = 10
OTHER_PROGRAMS = Path(__file__).parent.parent / "tests" / "data" / "inputs"
XG_HEADER_BYTES, XG_TRAILER_BYTES = 8232, 36
ODD_BYTES = [*(bytes([byte]) for byte in (0, 1, 2, 7, 25, 127, 128, 255)), b"\xff" * 4, b"\x7f\xf8\x7f", b"\xe8\x03"]
ODD_VALUES: list[object] = [None, True, "", "NaN", [], {}, -1000, -1, 1e308, 32_767, 2**70, *range(9), *range(20, 40)]
FRAGMENTS = [
    *(b"Doubles => 2", b"Takes", b"Drops", b"Beavers", b"Wins 1 point", b"Wins", b"Resigns", b"Cannot Move", b"???"),
    *(b"66:", b"70:", b"bar/off", b"0/25", b"8/5(4)", b"99999", b" Game 2\n", b"\n 0 point match\n", b"\n", b"  " * 9),
    *(b"\n; Set Pos=-A----------------------a-/1\n", b" A : 9   B : 1\n", b"\xff", b"\x00", b"null", b'"setup"'),
    *(b";W[double]", b";B[take]", b";PL[B]DI[21]", b";AW[a]AB[x]", b";CV[0]", b";W[00]", b")(;GM[6]", b"(", b"]"),
]


def mutated(data: bytes, random: Random) -> bytes:
    for _ in range(random.choice((1, 1, 2, 4, 12))):
        lines, at = data.splitlines(keepends=True) or [b""], random.randint(0, len(data))
        line, other = random.randrange(len(lines)), random.choice(lines)
        data = random.choice(
            (
                data[:at] + random.choice(FRAGMENTS) + data[at:],
                data[:at] + b" " + random.choice(FRAGMENTS) + b" " + data[at + random.randint(0, 20) :],
                data[:at] + bytes([random.choice(b"0123456789/*: abxyz")]) + data[at + 1 :],
                data[:at] + data[at + random.randint(1, 40) :],
                b"".join([*lines[:line], *lines[line + 1 :]]),
                b"".join([*lines[:line], other, *lines[line:]]),
                b"".join([*lines[: line + 1], *lines[line:]]),
            )
        )
    return data


def overwritten(data: bytes, random: Random) -> bytes:
    """Of the same length. The changes fall near bytes that are in use, as binary records are mostly empty."""
    changed, used = bytearray(data), [at for at, byte in enumerate(data) if byte]
    for _ in range(random.choice((1, 1, 2, 4, 12))):
        at, new = max(0, random.choice(used) + random.randint(-4, 4)), random.choice([*ODD_BYTES, random.randbytes(1)])
        changed[at : at + len(new)] = new
    return bytes(changed[: len(data)])


def with_odd_value(value: object, random: Random) -> object:
    """JSON with one value replaced, or one item dropped or repeated."""
    if isinstance(value, dict) and value:
        key = random.choice([*value, *(key for key, item in value.items() if isinstance(item, list) for _ in value)])
        return value | {key: with_odd_value(value[key], random)}
    if isinstance(value, list) and value:
        at = random.randrange(len(value))
        changed = [with_odd_value(value[at], random)]
        return [*value[:at], *random.choices([changed, [], [value[at]] * 2], [8, 1, 1])[0], *value[at + 1 :]]
    return random.choice(ODD_VALUES)


def mutated_xg(data: bytes, random: Random) -> bytes:
    if random.random() < 0.8:
        return data[:XG_HEADER_BYTES] + zlib.compress(overwritten(unpack_members(data)[RECORDS], random), 1)
    streams = overwritten(data[XG_HEADER_BYTES:-XG_TRAILER_BYTES], random)
    return data[:XG_HEADER_BYTES] + streams + zlib.crc32(streams).to_bytes(4, "little") + data[4 - XG_TRAILER_BYTES :]


def mutated_bgf(data: bytes, random: Random) -> bytes:
    header, _, packed = data.partition(b"\n")
    if random.random() < 0.5:
        return header + b"\n" + json.dumps(with_odd_value(unpack(data), random)).encode()
    return header + b"\n" + gzip.compress(overwritten(gzip.decompress(packed), random), 1)


def mutated_gvab(data: bytes, random: Random) -> bytes:
    end = data.rfind(b"CSUM")  # its checksum covers all before it
    if end < 0:
        return overwritten(data, random)
    body = overwritten(data[:end], random)
    old, new = (zlib.crc32(covered).to_bytes(4, "little") for covered in (data[:end], body))
    return body + data[end:].replace(old, new)


def mutated_json(data: bytes, random: Random) -> bytes:
    return json.dumps(with_odd_value(json.loads(data), random)).encode()


# These reach a reader through the compression, checksums or syntax that would turn most changes away.
FROM_WITHIN = {"xg": mutated_xg, "bgf": mutated_bgf, "gvab": mutated_gvab, "gva": mutated_json, "json": mutated_json}


def check_verdicts(game: ReplayedGame) -> None:
    """No legal play is accused, and no play passes for legal unless it is, or is marked as a guess."""
    for turn in game.turns:
        if turn.before and turn.status is Status.LEGAL and not turn.inferred:
            assert turn.after in game.record.entries[turn.entry].cell.results(turn.before), turn
    for fault in game.faults:
        if fault.code in (Code.ILLEGAL_PLAY, Code.MISSED_MOVE) and fault.situation and fault.roll:
            cell = game.record.entries[game.turns[fault.roll - 1].entry].cell
            assert not cell.results(fault.situation.board), fault.message


def exercise(data: bytes) -> bool:
    """True if the data was read as a match."""
    file = replay_file(Source("fuzz", data))
    assert BUG not in (file.error or ""), file.error
    tables = reduce(
        extend, (encoded(priced_as_saved(match)) for match in file.matches), no_rows() | file.tables(ROW_CLASSES)
    )
    for table, row_class in ROW_CLASSES.items():
        to_arrow(row_class, tables[table])
    for match in file.matches:
        match_throws(match)
    games = [game for match in file.matches for game in match.games]
    for row in tables["findings"]:
        assert row["code"] in finding_text(row, board_of=("X", "O"))
    for game in games:
        check_verdicts(game)
    if file.document and file.document.format == "mat":
        apply_corrections(decode(data)[0], file.matches)
    for format_name in WRITERS:
        write_matches([resolved_record(match) for match in file.matches], format_name)
    return not file.error


def seeds(paths: list[Path]) -> list[bytes]:
    samples = [path.read_bytes() for path in paths or sorted(data_folder("sample_matches").glob("*/*"))]
    records = [resolved_record(match) for match in replay_file(Source("seed", samples[0])).matches]
    rich = b"{\\rtf1\\ansi\\ansicpg1252{\\fonttbl\\f0 Menlo;}\\u233?\\'e9 " + samples[0].replace(b"\n", b"\\\n") + b"}"
    return [*samples, write_matches(records, "json")[0].encode(), rich]


def seeds_of_other_programs() -> list[bytes]:
    """Small files with stored analysis, and a whole match in each of OpenGammon's forms."""
    import gvformat

    paths = [path for path in sorted(OTHER_PROGRAMS.iterdir()) if path.suffix in (".xg", ".sgf", ".bgf", ".gva")]
    documents = [json.loads(path.read_bytes()) for path in paths if path.suffix == ".gva"]
    documents.append(gvformat.mat_to_ogxm(decode(seeds([])[0])[0]))
    writers = (gvformat.write_gvab, gvformat.write_gvab_v1, lambda document: json.dumps(document).encode())
    return [*(path.read_bytes() for path in paths), *(write(document) for document in documents for write in writers)]


def by_format(samples: list[bytes]) -> dict[str, list[bytes]]:
    grouped: dict[str, list[bytes]] = {}
    for sample in samples:
        grouped.setdefault(read_document(sample).format, []).append(sample)
    return grouped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    samples = by_format(seeds(options.files) + ([] if options.files else seeds_of_other_programs()))
    random, deadline = Random(options.seed), time.monotonic() + options.seconds
    tried, read, slowest, failures = 0, Counter[str](), 0.0, set[str]()
    while time.monotonic() < deadline:
        name = random.choice(list(samples))
        mutate = FROM_WITHIN.get(name, mutated) if random.random() < 0.8 else mutated
        (sample,) = random.choices(samples[name], [1 / len(sample) for sample in samples[name]])  # small ones are quick
        data, start, failure = mutate(sample, random), time.process_time(), None
        faulthandler.dump_traceback_later(20 * SLOW_SECONDS, exit=True)  # a hang ends the run, saying where
        try:
            read[name] += exercise(data)
        except Exception:
            failure = traceback.format_exc(limit=-2)
        tried, took = tried + 1, time.process_time() - start
        slowest, failure = max(slowest, took), failure or ("too slow\n" if took > SLOW_SECONDS else None)
        if failure and (place := failure[:400]) not in failures:
            failures.add(place)
            with tempfile.NamedTemporaryFile(prefix="bgtools-fuzz-", delete=False) as kept:
                kept.write(data)
            print(kept.name, failure, sep="\n")
    faulthandler.cancel_dump_traceback_later()
    print("Read in spite of the changes:", ", ".join(f"{count:,} {name}" for name, count in sorted(read.items())))
    print(f"{tried:,} files; the slowest took {slowest:.1f} s; {len(failures)} kinds of failure")
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
