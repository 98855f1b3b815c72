"""Sizes past which input is refused. Each is far above anything seen in real use."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 32 * MEGABYTE
LINE_CHARACTERS = 20_000
LINES_PER_FILE = 500_000
CELLS_PER_FILE = 1_000_000
GAMES_PER_FILE = 10_000
ENTRIES_PER_GAME = 2_000
HOPS_PER_PLAY = 16
UNPACKED_XG_BYTES = 256 * MEGABYTE
UNPACKED_ZIP_BYTES = 2048 * MEGABYTE
FILES_PER_ZIP = 500_000
# The largest score, cube or match length that a GNU Match ID can hold.
POINTS = 32_767
