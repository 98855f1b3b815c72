import pytest

import bgtools
from tests.support import OPENING, run, transcript, write

MATCH = transcript(*OPENING)


def renamed(tmp_path, content, **options):
    return bgtools.loads(MATCH, **options).with_aliases(write(tmp_path / "names.txt", content))[0].players


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Bo=林", "林"),
        ("\ufeffBo = Søren\r\n", "Søren"),
        ("Bo=Rob  # real name", "Rob"),
        ("Bo=Rob#real name = secret", "Rob"),
        ("Bo => Rob", "Rob"),
        ("Bo=Player #1", "Player #1"),
        ('"Bo" = "a=b # c"  # odd', "a=b # c"),
    ],
)
def test_an_alias_is_read_as_it_is_meant(tmp_path, line, name):
    assert renamed(tmp_path, line) == ("Ada", name)


@pytest.mark.parametrize(
    "line", ["Bo==Rob", "Bo=Rob=Bob", "Bo -> Rob", "Bo <= Rob", "Bo := Rob", "Bo= # nobody", "=Rob"]
)
def test_any_other_line_is_refused(tmp_path, line):
    with pytest.raises(bgtools.BgtoolsError, match=r"names.txt: line 2: write each alias as OLD=NEW"):
        renamed(tmp_path, f"# Names\n{line}")


@pytest.mark.parametrize("encoding", ["cp1252", "cp865", "utf-16-le"])
def test_another_encoding_is_never_guessed(tmp_path, encoding):
    with pytest.raises(bgtools.BgtoolsError, match=r"names.txt: line 1: .*--encoding"):
        renamed(tmp_path, "Bo=Søren".encode(encoding))
    assert renamed(tmp_path, "Bo=Søren".encode(encoding), encoding=encoding)[1] == "Søren"


def test_utf_8_is_read_beside_matches_in_another_encoding(tmp_path):
    files = write(tmp_path / "a.mat", MATCH), write(tmp_path / "names.txt", "Bo=Søren")
    assert "Søren" in run("dice", files[0], "--aliases", files[1], "--encoding", "cp1252").stdout


def test_an_unused_alias_gets_the_nearest_names(both, tmp_path, caplog):
    matches = bgtools.load(both)
    matches.with_aliases(write(tmp_path / "names.txt", "Cyruss=Cy\nZed=Z\nada_1=Ada"))
    matches.dice(aliases={"Cyruss": "Cy"})
    assert [message.endswith("did you mean 'Cyrus'?") for message in caplog.messages] == [True, True]


def test_selecting_by_a_replaced_name_gives_the_new_one(both):
    with pytest.raises(bgtools.BgtoolsError, match="new name, 'Cy'"):
        bgtools.load(both).with_aliases({"Cyrus": "Cy"}).select(player="Cyrus")
