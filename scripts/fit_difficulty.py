"""Fits the model of difficulty, and measures it on matches left out.

    python -m scripts.fit_difficulty TABLE FOLDER [--keep FILE]

TABLE has another analyser's loss for each decision of the matches in FOLDER. In the order of their names, every other
match is left out and measured on. The model that is written is then fitted to them all.
"""

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from bgtools.analysis.difficulty.glance import PLAYS_SEEN, PlayGlance
from bgtools.analysis.difficulty.model import MODEL_FILE, Model, Network, Taste, Unit
from bgtools.analysis.scorecard import PR_PER_EQUITY
from scripts.reference_decisions import CREDIT, decisions_from_arguments

Numbers = NDArray[np.float64]

VERSION = 1
# Hidden units and the penalty on weights, chosen by cross-validation inside the matches that are not left out.
SHAPES = {"play": (3, 300.0), "double": (2, 30.0), "answer": (2, 60.0)}
_OUTPUT_PENALTY = 10.0
_UNCOUNTED_STEP = 10
_ITERATIONS, _TASTE_ITERATIONS = 250, 60
_DECIMALS = 5
_RESAMPLES = 2000
_FEWEST_DECISIONS = 30


def fit_network(glances: Numbers, losses: Numbers, units: int, penalty: float) -> Network:
    """By Poisson deviance, which aims at the mean though most losses are 0."""
    centre, spread = glances.mean(axis=0), glances.std(axis=0) + 0.1
    inputs = np.column_stack([(glances - centre) / spread, np.ones(len(glances))])
    target = losses / losses.mean()

    def parts(flat: Numbers) -> tuple[Numbers, Numbers, float]:
        return flat[: -units - 1].reshape(-1, units), flat[-units - 1 : -1], flat[-1]

    def cost(flat: Numbers) -> tuple[float, Numbers]:
        weights, outputs, bias = parts(flat)
        hidden = np.tanh(inputs @ weights)
        log_mean = hidden @ outputs + bias
        excess = np.exp(log_mean) - target
        by_weights = inputs.T @ (np.outer(excess, outputs) * (1 - hidden**2)) + 2 * penalty * weights
        slope = np.concatenate([by_weights.ravel(), hidden.T @ excess + 2 * _OUTPUT_PENALTY * outputs, [excess.sum()]])
        size = penalty * (weights**2).sum() + _OUTPUT_PENALTY * outputs @ outputs
        return (excess - target * log_mean).sum() + size, slope

    start = np.random.default_rng(1).normal(0, 0.1, (inputs.shape[1] + 1) * units + 1)
    found = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS})
    weights, outputs, bias = parts(found.x)
    plain = weights[:-1].T / spread
    layer = (values.round(_DECIMALS).tolist() for values in (plain, weights[-1] - plain @ centre, outputs))
    return Network(list(map(Unit, *layer)), round(float(bias + np.log(losses.mean())), _DECIMALS))


def fit_taste(glances: list[PlayGlance], ranks: NDArray[np.int_]) -> Taste:
    """Makes the plays that were chosen, given by their ranks at 1-ply, as likely as it can."""
    first = glances[0].plays[0]
    layouts = np.zeros((len(glances), PLAYS_SEEN, len(first.layout)))
    traits = np.zeros((len(glances), PLAYS_SEEN, len(first.traits)))
    absent = np.full((len(glances), PLAYS_SEEN), -np.inf)
    for row, (plays, _, _) in enumerate(glances):
        layouts[row, : len(plays)] = [list(play.layout) for play in plays]
        traits[row, : len(plays)] = [play.traits for play in plays]
        absent[row, : len(plays)] = 0
    settings, chosen = np.array([glance.setting for glance in glances]), np.eye(PLAYS_SEEN, dtype=bool)[ranks]

    def parts(flat: Numbers) -> tuple[Numbers, Numbers]:
        return flat[: len(first.layout)], flat[len(first.layout) :].reshape(len(first.traits), -1)

    def cost(flat: Numbers) -> tuple[float, Numbers]:
        by_layout, by_trait = parts(flat)
        appeals = np.tensordot(layouts, by_layout, 1) + np.einsum("npt,nt->np", traits, settings @ by_trait.T)
        likelihood = log_softmax(appeals + absent, axis=1)
        excess = np.exp(likelihood) - chosen
        slopes = np.tensordot(excess, layouts), (np.einsum("np,npt->tn", excess, traits) @ settings).ravel()
        return flat @ flat - likelihood[chosen].sum(), np.concatenate(slopes) + 2 * flat

    start = np.zeros(len(first.layout) + len(first.traits) * settings.shape[1])
    found = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": _TASTE_ITERATIONS})
    return Taste(*(weights.round(_DECIMALS).tolist() for weights in parts(found.x)))


def _numbers(decisions: pd.DataFrame, taste: Taste) -> list[list[float]]:
    glances = decisions["glance"]
    return [taste.temptation(seen) + seen.summary if isinstance(seen, PlayGlance) else seen for seen in glances]


def fit(decisions: pd.DataFrame) -> Model:
    """To the decisions that count, and to a few of the rest, which teach it that an obvious one costs little."""
    counted = decisions[decisions["counted"]]
    choices = counted[counted["rank"] < PLAYS_SEEN]
    taste = fit_taste(list(choices["glance"]), choices["rank"].to_numpy(int))
    lessons = pd.concat([counted, decisions[~decisions["counted"]][::_UNCOUNTED_STEP]])
    networks = {
        str(name): fit_network(np.array(_numbers(part, taste)), part["loss"].to_numpy(), *SHAPES[str(name)])
        for name, part in lessons.groupby("model")
    }
    return Model(VERSION, CREDIT, round(float(counted["loss"].mean()), 6), taste, **networks)


def with_expected_loss(decisions: pd.DataFrame, model: Model) -> pd.DataFrame:
    """Those that count."""
    counted = decisions[decisions["counted"]]
    pairs = zip(counted["model"], _numbers(counted, model.taste), strict=True)
    return counted.assign(expected_loss=[getattr(model, name).expected_loss(numbers) for name, numbers in pairs])


def print_calibration(title: str, decisions: pd.DataFrame) -> None:
    fifths = decisions.groupby(pd.qcut(decisions["expected_loss"], 5, labels=False) + 1)
    table = fifths.agg(n=("loss", "size"), expected=("expected_loss", "mean"), loss=("loss", "mean"))
    table["ratio"], table["se"] = table["loss"] / table["expected"], fifths["loss"].sem() / table["expected"]
    table["share"] = fifths["loss"].sum() / decisions["loss"].sum()
    print(f"\n{title}\n{table.round(4)}")


def print_ratings(decisions: pd.DataFrame, mean_loss: float) -> None:
    """Strong and weak are told apart in odd games and compared in even ones, or luck would widen the distance."""
    rated = decisions.assign(
        pr=PR_PER_EQUITY * decisions["loss"],
        adjusted_pr=PR_PER_EQUITY * (decisions["loss"] - decisions["expected_loss"] + mean_loss),
    )
    regular, ratings = rated["player"].mode()[0], ["pr", "adjusted_pr"]
    own = rated[rated["player"] == regular].groupby("file")[ratings].mean()
    draws = np.random.default_rng(1).integers(len(own), size=(_RESAMPLES, len(own)))
    plain, adjusted = (own[rating].to_numpy() for rating in ratings)
    low, high = np.percentile(1 - adjusted[draws].var(axis=1) / plain[draws].var(axis=1), [2.5, 97.5])
    print(f"\nOne player, {len(own)} matches\n{own.agg(['mean', 'std']).round(2)}")
    print(f"Variance removed: {1 - adjusted.var() / plain.var():.1%} ({low:.0%} to {high:.0%})")
    others = rated[rated["player"] != regular]
    odd = others[others["game"] % 2 == 1].groupby("player")["pr"].agg(["mean", "size"])
    thirds = pd.qcut(odd.loc[odd["size"] >= _FEWEST_DECISIONS, "mean"], 3, labels=["strong", "middle", "weak"])
    even = others[others["game"] % 2 == 0]
    groups = even.groupby(even["player"].map(thirds), observed=True)
    print(f"\nOpponents\n{groups[ratings].mean().round(2).assign(players=groups['player'].nunique(), n=groups.size())}")


def main() -> None:
    decisions = decisions_from_arguments(__doc__)
    is_left_out = decisions["file"].isin(sorted(set(decisions["file"]))[1::2])
    trial = fit(decisions[~is_left_out])
    measured = with_expected_loss(decisions[is_left_out], trial)
    print(f"{measured['file'].nunique()} matches left out")
    print_calibration("All decisions", measured)
    print_calibration("Cube decisions", measured[measured["model"] != "play"])
    print_ratings(measured, trial.mean_loss)
    MODEL_FILE.write_bytes(msgspec.json.encode(fit(decisions)) + b"\n")


if __name__ == "__main__":
    main()
