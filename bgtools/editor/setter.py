"""Sets up a position by hand, and asks the engine about it."""

from functools import partial
from typing import Any

from bgtools.api.draft import paths_in
from bgtools.api.position import Position
from bgtools.api.tabled import Rows
from bgtools.editor.checkers import LooseCheckers
from bgtools.editor.errands import Errand, Job
from bgtools.editor.history import History
from bgtools.errors import BgtoolsError

Data = dict[str, Any]
_AWAYS = range(1, 8)
_TRIALS = (36, *range(144, 1297, 144))  # each step finds the earlier games in the cache


def _hints(position: Position) -> Data:
    advice = position.advice()
    rows = [row | {"paths": paths_in(row["action"]) if position.dice else ()} for row in advice.rows("hints")]
    return {"best": advice.best, "caveat": advice.caveat, "rows": rows}


def _explanation(position: Position, action: str | None) -> str:
    return repr(position.explain(action))


def _at_scores(position: Position, away: int) -> Data:
    """The best action at each of the opponent's scores, or None where there is no such decision."""
    best: dict[int, str | None] = {}
    for other in _AWAYS:
        try:
            score = max(_AWAYS) - away, max(_AWAYS) - other
            there = position.at(length=max(_AWAYS), score=score)
            best[other] = there.advice().best if there.dice or there.is_doubled or there.can_double else None
        except BgtoolsError:
            best[other] = None
    return {"away": away, "best": best}


def _rollout(position: Position, trials: int) -> list[Data]:
    return list(Rows.of(position.rollout(trials=trials, progress=False)))


def _conditions(position: Position) -> Data:
    """The position's conditions as the page has them: by seat, and not by turn."""
    side = int(position.turn == "top")
    same = {name: getattr(position, name) for name in ("dice", "cube", "length", "crawford", "jacoby", "beavers")}
    owner = {"player": side, "opponent": 1 - side}.get(position.cube_owner)
    score = position.score[:: -1 if side else 1]
    return same | {"side": side, "owner": owner, "score": score, "offered": position.is_doubled}


def _names(position: Position) -> tuple[str, ...] | None:
    """The bottom and the top player's, if the position has any."""
    names = (position.player, position.opponent)[:: -1 if position.turn == "top" else 1]
    return None if names == ("X", "O") else names


class Setter:
    """The position editor. Every change drops the engine's answers, so that none is shown beside another board."""

    def __init__(self, position: Position) -> None:
        self._history = History[tuple[LooseCheckers, Data]]()
        self.study = Errand()
        self._names = _names(position) or ("Dark", "Light")
        self._show(LooseCheckers.of(position), _conditions(position))

    def position(self) -> Position:
        """The position on the board. Raises BgtoolsError if it is impossible."""
        given, side = self._given, self._given["side"]
        position = self._checkers.position(self._names).at(
            turn="top" if side else "bottom",
            score=(given["score"][side], given["score"][1 - side]),
            cube_owner="centred" if given["owner"] is None else "player" if given["owner"] == side else "opponent",
            **{name: given[name] for name in ("dice", "cube", "length", "crawford", "jacoby", "beavers")},
        )
        return position.double() if given["offered"] else position

    def _show(self, checkers: LooseCheckers, given: Data) -> None:
        self._checkers, self._given, self._die, self._chosen = checkers, given, 0, 0
        self.study.stop()
        self.hints, self.study, self._topic = Errand(), Errand(), ""
        self._copies: Data = {}
        try:
            position = self.position()
        except BgtoolsError as error:
            self._problem: str | None = str(error)
        else:
            self._problem, self.hints = None, Errand([partial(_hints, position)])
            self._copies = {"xgid": position.xgid, "gnu_id": position.gnu_id, "svg": position.svg()}

    def _change(self, checkers: LooseCheckers, given: Data) -> None:
        self._history.record((self._checkers, self._given))
        self._show(checkers, given)

    def _take(self, position: Position) -> None:
        self._change(LooseCheckers.of(position), _conditions(position))

    def paste(self, text: str) -> None:
        position = Position(text)
        self._names = _names(position) or self._names
        self._take(position)

    def put(self, side: int, point: int, count: int) -> None:
        self._change(self._checkers.put(side, point, count), self._given)

    def drag(self, side: int, start: int, end: int) -> None:
        self._change(self._checkers.moved(side, start, end), self._given)

    def set(self, changes: Data) -> None:
        """Other conditions. Those that depend on them follow, as the Crawford game does on the score."""
        given = self._given | changes
        if "cube" in changes or "owner" in changes:
            is_centred = changes.get("cube") == 1 or changes.get("owner", 0) is None
            turned = {
                "cube": max(given["cube"], 2),
                "owner": given["side"] if given["owner"] is None else given["owner"],
            }
            given |= {"cube": 1, "owner": None} if is_centred else turned
        if changes.keys() & {"length", "score", "cube", "owner"}:
            at_match_point = [*given["score"]].count(given["length"] - 1) == 1
            given["crawford"] = at_match_point and given["cube"] == 1 and not given["offered"]
        if given["length"]:
            given |= {"jacoby": False, "beavers": False}
        if changes.get("dice") or changes.get("offered"):
            given |= {"dice": None} if changes.get("offered") else {"offered": False}
        self._change(self._checkers, given)

    def _actions(self) -> list[str]:
        return [row["action"] for answer in self.hints.answers for row in answer["rows"]]

    def choose(self, number: int) -> None:
        """A click selects an action, and a click on the selected one plays it."""
        if number == self._chosen:
            self._play()
        elif 0 <= number < len(self._actions()):
            self._chosen = number

    def _play(self) -> None:
        if not self._actions():
            return
        position, action = self.position(), self._actions()[self._chosen]
        if position.dice:
            self._take(position.after("" if action == "cannot move" else action))
        elif action in ("roll", "no double"):
            raise BgtoolsError("now enter the dice")
        else:
            doubled, answer = position if position.is_doubled else position.double(), action.removeprefix("double, ")
            if answer == "pass":
                raise BgtoolsError("after a pass the game is over")
            self._take(doubled.beaver() if answer == "beaver" else doubled.take())

    def _ask(self, topic: str) -> None:
        position, action = self.position(), self._actions()[self._chosen] if self._chosen else None
        jobs: dict[str, list[Job]] = {
            "explanation": [partial(_explanation, position, action)],
            "scores": [partial(_at_scores, position, away) for away in _AWAYS],
            "rollout": [partial(_rollout, position, trials) for trials in _TRIALS],
        }
        self.study.stop()
        self.study, self._topic = Errand(jobs[topic]), topic

    def key(self, key: str) -> None:
        die, self._die = self._die, 0
        match key.lower() if len(key) == 1 else key:
            case "1" | "2" | "3" | "4" | "5" | "6" if die:
                self.set({"dice": sorted([die, int(key)], reverse=True)})
            case "1" | "2" | "3" | "4" | "5" | "6":
                self._die = int(key)
            case "0" | "Backspace":
                self.set({"dice": None})
            case "o":
                self.set({"side": 1 - self._given["side"]})
            case "d":
                self.set({"offered": not self._given["offered"]})
            case "n":
                self._change(LooseCheckers.of(Position.start()), self._given)
            case "Delete":
                self._change(LooseCheckers(), self._given)
            case "ArrowUp" | "ArrowDown":
                self._chosen = (self._chosen + (1 if key == "ArrowDown" else -1)) % (len(self._actions()) or 1)
            case "Enter":
                self._play()
            case "w" | "s" | "r" as letter:
                self._ask({"w": "explanation", "s": "scores", "r": "rollout"}[letter])
            case "Escape":
                self.study.stop()
            case "Undo" | "Redo":
                self._show(*self._history.travel(key, (self._checkers, self._given)))

    def view(self) -> Data:
        given = self._given
        dice, cube = [self._die] if self._die else given["dice"], None if given["crawford"] else given["cube"]
        diagram = given | self._checkers.diagram() | {"dice": dice, "cube": cube}
        study = self.study.view()
        return {
            "mode": "position",
            "names": self._names,
            "given": given,
            "diagram": {name: value for name, value in diagram.items() if value is not None},
            "problem": self._problem,
            "chosen": self._chosen,
            "hints": self.hints.view(),
            "topic": self._topic,
            "study": study | {"answers": study["answers"][-1:]} if self._topic == "rollout" else study,
            **self._copies,
        }
