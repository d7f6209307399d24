"""One word for how far a model can be trusted, and the reasons for it."""

from typing import NamedTuple

from qspr.validation.metrics import Scores

HONEST = {"test": "test set", "nested": "nested cross-validation"}
_GOOD_R2, _FAIR_R2, _GOOD_R2_FLOOR = 0.7, 0.4, 0.5
_MIN_ROWS_FOR_GOOD = 20


class Verdict(NamedTuple):
    word: str
    reasons: list[str]


def judge(scores: dict[str, Scores]) -> Verdict:
    """The worse of the honest scores decides. The one on more rows must also be certain enough."""
    honest = {HONEST[name]: scores[name] for name in HONEST if name in scores}
    r2 = {label: score["r2"] for label, score in honest.items() if score["r2"] is not None}
    if not r2:
        return Verdict("poor", ["The test rows are too few, or too alike, to judge a model by."])
    reasons = [f"R² is {value:.2f} on the {label}." for label, value in r2.items()]
    largest = max(honest.values(), key=lambda score: score["n"])
    floor = (largest["ci95"]["r2"] or [float("-inf")])[0]
    if min(r2.values()) < _FAIR_R2:
        return Verdict("poor", [*reasons, f"Below {_FAIR_R2}, most variation is left unexplained."])
    if min(r2.values()) < _GOOD_R2:
        doubt = f"That is enough for trends and screening; a good model reaches {_GOOD_R2}."
    elif largest["n"] < _MIN_ROWS_FOR_GOOD:
        doubt = f"But {largest['n']} rows are too few to be sure."
    elif floor < _GOOD_R2_FLOOR:
        doubt = f"But resampling the rows shows that R² could be as low as {floor:.2f}."
    else:
        sure = f"Resampling the {largest['n']} rows puts R² above {floor:.2f} (95% interval)."
        return Verdict("good", [*reasons, sure])
    return Verdict("fair", [*reasons, doubt])
