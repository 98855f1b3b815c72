"""Adds up one player's decisions and luck in one match."""

from dataclasses import dataclass, field
from typing import Any

from bgtools.analysis.verdicts import BLUNDER, ERROR, JOKER, Grade

PR_PER_EQUITY = 500
_MILLI = 1000


def grade_name(loss: float) -> str | None:
    return "blunder" if loss >= BLUNDER else "error" if loss >= ERROR else None


def _rate(factor: int, loss: float, count: int) -> float | None:
    return factor * loss / count if count else None


@dataclass
class Scorecard:
    """`worth` is an equity converted to match-winning chances, or in money play to points."""

    checker_losses: list[float] = field(default_factory=list)  # of the counted decisions
    cube_losses: list[float] = field(default_factory=list)
    lucks: list[float] = field(default_factory=list)
    whole_loss: float = 0.0
    lost_worth: float = 0.0
    luck_worth: float = 0.0
    plays: int = 0
    gnu_decisions: int = 0
    unpriced: int = 0  # rolls
    declined: list[str] = field(default_factory=list)

    def add_luck(self, luck: float, worth: float | None) -> None:
        self.lucks.append(luck)
        self.luck_worth += worth or 0.0

    def _add_loss(self, loss: float, worth: float | None, counts_for_gnu: bool) -> None:
        self.whole_loss += loss
        self.lost_worth += worth or 0.0
        self.gnu_decisions += counts_for_gnu

    def add_play(self, loss: float, worth: float | None, *, counted: bool, forced: bool) -> None:
        self._add_loss(loss, worth, not forced)
        self.plays += 1
        self.checker_losses += [loss] * counted

    def add_cube(self, grade: Grade, worth: float | None) -> None:
        self._add_loss(grade.loss, worth, grade.close)
        self.cube_losses += [grade.loss] * grade.counted

    def decline(self, reason: str, *, is_roll: bool) -> None:
        self.unpriced += is_roll
        self.declined.append(reason)

    def summary(self, opponent: "Scorecard", result: float | None, unit: str) -> dict[str, Any]:
        """The columns of the players table. What nothing priced supports is left missing, never zero."""
        losses = self.checker_losses + self.cube_losses
        values: dict[str, Any] = {
            "decisions": len(losses),
            "checker_decisions": len(self.checker_losses),
            "cube_decisions": len(self.cube_losses),
            "rolls": max(len(self.lucks), self.plays),
            "unpriced": self.unpriced,
            "declined": "; ".join(dict.fromkeys(self.declined)) or None,
            "unit": unit,
        }
        if losses or self.plays:
            values |= {
                "loss": sum(losses),
                "pr": _rate(PR_PER_EQUITY, sum(losses), len(losses)),
                "errors": sum(loss >= ERROR for loss in losses),
                "blunders": sum(loss >= BLUNDER for loss in losses),
                "gnu_rate": _rate(_MILLI, self.whole_loss, self.gnu_decisions),
                "snowie_rate": _rate(_MILLI, self.whole_loss, self.plays + opponent.plays),
                f"loss_{unit}": self.lost_worth,
            }
            for part, lost in (("checker", self.checker_losses), ("cube", self.cube_losses)):
                values |= {f"{part}_loss": sum(lost), f"{part}_pr": _rate(PR_PER_EQUITY, sum(lost), len(lost))}
        if self.lucks:
            values |= {
                "luck": sum(self.lucks),
                f"luck_{unit}": self.luck_worth,
                "jokers": sum(luck > JOKER for luck in self.lucks),
                "anti_jokers": sum(luck < -JOKER for luck in self.lucks),
            }
        if result is not None and (self.lucks or opponent.lucks):
            luck, skill = self.luck_worth - opponent.luck_worth, opponent.lost_worth - self.lost_worth
            values |= {"result": result, "net_luck": luck, "net_skill": skill}
            values |= {"remainder": result - luck - skill, "adjusted_result": result - luck}
        return values
