"""What the transcript grammar reads, before any replay."""

import html
import re
import shutil
from itertools import cycle

import pytest

from bgtools.base.resources import data_folder
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats import read_document
from bgtools.formats.transcript import cells, grammar, lines
from bgtools.formats.transcript.writer import write_mat
from bgtools.model.written import Kind
from bgtools.rules.stakes import LEFT, RIGHT
from tests.support import OPENING, random_transcript, rows, transcript

TEXT = random_transcript(4, names=("Ada", "Bo"))


def written(text):
    return read_document(text.encode()).matches[0]


def after_opening(*rows):
    return written(transcript(*OPENING, *rows)).games[0].entries[2:]


def kinds_and_sides(entries):
    return [(entry.cell.kind, entry.side) for entry in entries]


def content(match):
    games = [(game.score, [(entry.cell.text, entry.side) for entry in game.entries]) for game in match.games]
    return match.names, match.rules, match.tags, games


def test_a_word_for_resigning_is_one_line_of_the_grammar(tmp_path, monkeypatch):
    def forget():
        for module in (grammar, cells, lines):
            for memo in vars(module).values():
                getattr(memo, "cache_clear", lambda: None)()

    row = "2) 65: 24/13 | 32: Throws in the towel"
    assert after_opening(row)[-1].cell.garbled
    path = shutil.copytree(data_folder("grammars"), tmp_path / "grammars") / "cell.lark"
    old = "         | /quits?/\n"
    path.write_text(path.read_text("utf-8").replace(old, f"{old}         | /throws in the towel/\n"), "utf-8")
    monkeypatch.setattr(grammar, "data_folder", lambda name: tmp_path / name)
    forget()
    try:
        assert kinds_and_sides(after_opening(row)[1:]) == [(Kind.ROLL, RIGHT), (Kind.LOSE, RIGHT)]
    finally:
        forget()


def test_the_short_cut_for_usual_rows_agrees_with_the_general_way():
    def places(row):
        return row.row_number, [(entry.cell.text, entry.column) for entry in row.entries]

    odd = ["1) 65: Cannot Move 31: 8/5 6/5", "2) 65: 31:", "3) 65:          Cannot Move 31:", "4) 31: 8/5 5) 21: 3/1"]
    usual = {line: row for line in [*TEXT.splitlines(), *odd] if (row := lines._usual_row(1, line))}
    assert len(usual) > 20
    assert all(
        places(row) == places(*(found.numbered(1) for found in lines._read_line(line))) for line, row in usual.items()
    )


@pytest.mark.parametrize(
    "words",
    [
        "Concedes",
        "FORFEITS",
        "gives up",
        "Quits",
        "Surrenders.",
        "Abandons the match",
        "Loses on time",
        "Times out",
        "Timeout",
        "????",
        "Resigns a gammon",
        "Resigned (backgammon)",
        "Lost by forfeit",
        "Ran out of time",
        "Forfeits the match on time",
        "Yields",
        "Left the game",
        "Flag fell",
        "Resigns => 1",
        "Resigns   =>   1",
        "(resigns)",
        "[Gives up]",
    ],
)
def test_words_for_giving_up(words):
    assert kinds_and_sides(after_opening(f"2) {words} | Wins 1 point")) == [(Kind.LOSE, LEFT), (Kind.WIN, RIGHT)]


@pytest.mark.parametrize(
    "words", ["(gammon)", "by resignation", "on time", "and the match (Bo resigned)", "- gammon!", "with a gammon", "."]
)
def test_words_after_the_points(words):
    (win,) = after_opening(f"Wins 2 points {words}")
    assert (win.cell.kind, win.cell.value) == (Kind.WIN, 2)


@pytest.mark.parametrize(
    "row, expected",
    [
        ("2) 32: Concedes | Wins 1 point", [(Kind.ROLL, LEFT), (Kind.LOSE, LEFT), (Kind.WIN, RIGHT)]),
        ("2) 32: Concedes Wins 1 point", [(Kind.ROLL, LEFT), (Kind.LOSE, LEFT), (Kind.WIN, RIGHT)]),
        ("2) 65: 24/13 | 32: Resigns", [(Kind.ROLL, LEFT), (Kind.ROLL, RIGHT), (Kind.LOSE, RIGHT)]),
        ("2) 65: 24/13 Wins 1 point", [(Kind.ROLL, LEFT), (Kind.WIN, LEFT)]),
        ("2) 65: 24/13 | Wins 1 point", [(Kind.ROLL, LEFT), (Kind.WIN, RIGHT)]),
        ("2) 65: 24/13 | 65: 24/13 Wins 1 point", [(Kind.ROLL, LEFT), (Kind.ROLL, RIGHT), (Kind.WIN, RIGHT)]),
        ("2) 65: 24/13 | Cannot Move", [(Kind.ROLL, LEFT), (Kind.NO_ROLL, RIGHT)]),
        ("2) 65: | Cannot Move", [(Kind.ROLL, LEFT), (Kind.NO_ROLL, RIGHT)]),
        ("2) 11: 24/23 24/23 23/22 23/22 Cannot Move", [(Kind.ROLL, LEFT), (Kind.NO_ROLL, RIGHT)]),
        ("2) 00: | 00: ????", [(Kind.NO_ROLL, LEFT), (Kind.NO_ROLL, RIGHT)]),
        ("2) Doubels | 65: 24/13", [(Kind.UNREADABLE, LEFT), (Kind.ROLL, RIGHT)]),
    ],
)
def test_the_cells_of_a_row(row, expected):
    entries = after_opening(row)
    assert kinds_and_sides(entries) == expected
    assert not any(entry.cell.garbled for entry in entries)


def test_a_roll_that_shares_its_cell_with_a_resignation_has_no_play():
    match = written(transcript(*OPENING, "2) 32: Concedes | Wins 1 point"))
    assert (match.games[0].entries[2].cell.dice, match.games[0].entries[2].cell.hops) == ((3, 2), None)
    assert kinds_and_sides(written(write_mat([match])).games[0].entries) == kinds_and_sides(match.games[0].entries)


@pytest.mark.parametrize("play", ["24/1x", "24 13", "13 11 6/5", "88/5", "24/13 oops", "8/"])
def test_a_garbled_play_costs_only_its_cell(play):
    left, right = after_opening(f"2) 65: {play} 43: 13/9 13/10")
    assert (left.cell.text, left.cell.garbled, len(right.cell.hops)) == (f"65: {play}", True, 2)


def test_an_illegal_play_is_marked():
    assert [cells.read_cell(text).is_marked_illegal for text in ("31: Illegal play", "31: ???")] == [True, False]


def each_line(prefix, suffix=""):
    return lambda text: "".join(f"{prefix}{line}{suffix}\n" for line in text.splitlines())


def in_turn(*prefixes):
    return lambda text: "".join(f"{prefix}{line}\n" for prefix, line in zip(cycle(prefixes), text.splitlines()))


PASTED = {
    "code fence": (lambda text: f"Look:\n```text\n{text}```\nThanks", "mat"),
    "fence on the line": (lambda text: f"```{text.rstrip()}```", "mat"),
    "nested quotes": (each_line("> > "), "mat"),
    "chat": (each_line("[12:01] Ada: "), "mat"),
    "dated chat": (lambda text: f"5/12/25, 10:00 PM - Ada Anchor: {text}", "mat"),
    "IRC": (each_line("<ada> "), "mat"),
    "bars": (each_line("| "), "mat"),
    "table": (each_line("| ", " |"), "mat"),
    "hashes": (each_line("# "), "mat"),
    "initials": (each_line("AA> "), "mat"),
    "speaker": (each_line("Ada: "), "mat"),
    "backticks": (each_line("`", "`"), "mat"),
    "invisible marks": (each_line("\u200e", "\u2069"), "mat"),
    "quoted chat": (each_line("> [12:01] Ada: "), "mat"),
    "line numbers": (in_turn(*(f"{number}: " for number in range(1, 999))), "mat"),
    "two speakers": (in_turn("<ada> ", "<bo> "), "mat"),
    "uneven speakers": (in_turn("[9:05] Bo: ", "[10:15] Adalberta Anchor-Point: "), "markup"),
    "Markdown": (lambda text: re.sub(r"[*)>]", r"\\\g<0>", text), "markup"),
    "BBCode": (lambda text: f'[quote="Bo"][code]{text.rstrip()}[/code][/quote]', "markup"),
    "bold": (lambda text: text.replace("Game 1", "[b]Game 1[/b]"), "markup"),
    "entities": (html.escape, "markup"),
    "pre": (lambda text: f"<pre>{text.rstrip()}</pre>", "markup"),
    "breaks": (lambda text: html.escape(text).replace(" ", "&nbsp;").replace("\n", "<br>"), "markup"),
    "breaks and newlines": (each_line("", "<br />"), "markup"),
}


@pytest.mark.parametrize("paste, format", PASTED.values(), ids=PASTED)
def test_a_pasted_match_is_the_same_match(paste, format):
    text = paste(TEXT)
    assert (content(written(text)), read_document(text.encode()).format) == (content(written(TEXT)), format)
    if format == "mat":
        entries = [entry for game in written(text).games for entry in game.entries]
        assert all(text.split("\n")[e.line - 1][e.column - 1 :].startswith(e.cell.text) for e in entries)


def test_a_joiner_stays_in_a_name():
    text = transcript(*OPENING, names=("Ali\u200creza", "Bo"))
    assert read_document(text.encode("utf-16")).matches[0].names == ("Ali\u200creza", "Bo")


def test_prose_that_cites_rows_is_no_quoted_match():
    with pytest.raises((NotAMatchError, ReadError), match="no line like"):
        written("First: 1) 31: 8/5 6/5\nThen: 2) 42: 8/4 6/4\n")


def test_a_game_that_is_commented_out_stays_a_comment():
    assert content(written(each_line("# ")(transcript(*OPENING)) + TEXT)) == content(written(TEXT))


@pytest.mark.parametrize("name", ["R\\*", "<b>Ada</b>", "[b]ob", "R&amp", "Quits", "Hypergammon", "#1 fan"])
def test_a_name_stays_a_name(name):
    assert written(transcript(*OPENING, names=(name, "Bo"))).names == (name, "Bo")


@pytest.mark.parametrize(
    "header, name",
    [
        ("; Variant: Acey-Deucey", "Acey-Deucey"),
        ('; [GameType "Plakoto"]', "Plakoto"),
        ("; Game type: Long Nardy", "Long Nardy"),
        ("; Variation = Tourne Case", "Tourne Case"),
        ("; Hypergammon match", "Hypergammon"),
        ('; [Variation "Backgammon"]\n; Rules: Fevga', "Fevga"),
    ],
)
def test_a_variant_is_refused_by_name(header, name):
    with pytest.raises(ReadError, match=name):
        written(transcript(*OPENING, tags=f"{header}\n"))


@pytest.mark.parametrize(
    "header, variant",
    [
        ('; [Event "Hypergammon"]', None),
        ("; We played hypergammon afterwards", None),
        ("; Variation: 13/7 was better", None),
        ("; Game type: Money game", None),
        ("; Rules: no clocks", None),
        ("; Game type: Standard Backgammon", "backgammon"),
        ("; Game type: Nackgammon", "nackgammon"),
    ],
)
def test_only_a_header_that_names_a_variant_states_one(header, variant):
    match = written(transcript(*OPENING, tags=f"{header}\n"))
    assert (match.states_variant, match.rules.variant) == (variant is not None, variant or "backgammon")


def test_an_old_format_is_refused_by_name_but_a_mention_of_one_is_no_match():
    with pytest.raises(ReadError, match="JavaFIBS"):
        written("JavaFIBS2001\n8:Ada:Bo\n")
    with pytest.raises(NotAMatchError):
        written("We used JavaFIBS for years.\n")


@pytest.mark.parametrize("heading", [" Ada Anchor       Bo\n", " Game 1\n Ada Anchor : 0       Bo : 0\n"])
def test_one_game_without_a_length_is_money_play(heading):
    match = written(heading + rows(*OPENING))
    assert (match.names, match.rules.length, len(match.games[0].entries)) == (("Ada Anchor", "Bo"), 0, 2)
    assert not match.states_length
