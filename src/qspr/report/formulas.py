"""Equations as plain text and as LaTeX."""

import re
from collections.abc import Callable
from typing import Any

from qspr.learn.equation import Equation
from qspr.learn.lidg import Powers

_SHOWN_TERMS = 12
_PAIR = re.compile(r"\((.+)([+-])\)")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LATEX_TEXT = str.maketrans(
    {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"} | {c: f"\\{c}" for c in "#$%&_{}"}
)


def equation_record(equation: Equation, target: str) -> dict[str, Any]:
    """For summary.json. The coefficients are complete and unrounded."""
    return {
        "text": f"{target} = {as_text(equation)}",
        "latex": f"{_latex_name(target)} = {_sum(equation, _latex_term, '-')}",
        "intercept": equation.intercept,
        "coefficients": {term.name: term.coefficient for term in equation.terms},
    }


def as_text(equation: Equation) -> str:
    return _sum(equation, _text_term, "−")


def symbol(quantity: str) -> str:
    """`(r+)` as `(r_A+r_B)`, and `(r-)` as `|r_A−r_B|`."""
    if not (pair := _PAIR.fullmatch(quantity)):
        return quantity
    return ("({0}_A+{0}_B)" if pair[2] == "+" else "|{0}_A−{0}_B|").format(pair[1])


def _sum(equation: Equation, term_of: Callable[[float, Powers], str], minus: str) -> str:
    parts = [(term.coefficient, term.powers) for term in equation.terms[:_SHOWN_TERMS]]
    text = "".join(
        f" {minus if value < 0 else '+'} {term_of(abs(value), powers)}"
        for value, powers in [*parts, (equation.intercept, {})]
    )
    hidden = len(equation.terms) - len(parts)
    rest = f"{hidden} smaller terms" if minus == "−" else rf"\text{{{hidden} smaller terms}}"
    return re.sub(r"^ \+ |^ (.) ", r"\1", text) + (f" + {rest}" if hidden else "")


def _text_term(value: float, powers: Powers) -> str:
    def factors(sign: int) -> list[str]:
        return [
            symbol(name) + (str(abs(n)).translate(_SUPERSCRIPTS) if abs(n) > 1 else "")
            for name, n in powers.items()
            if sign * n > 0
        ]

    return "/".join(["·".join([f"{value:.4g}", *factors(1)]), *factors(-1)])


def _latex_term(value: float, powers: Powers) -> str:
    def factors(sign: int) -> list[str]:
        return [
            _latex_symbol(name) + (f"^{{{abs(n)}}}" if abs(n) > 1 else "")
            for name, n in powers.items()
            if sign * n > 0
        ]

    digits = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", f"{value:.4g}")
    above, below = r"\,".join([digits, *factors(1)]), r"\,".join(factors(-1))
    return rf"\frac{{{above}}}{{{below}}}" if below else above


def _latex_symbol(quantity: str) -> str:
    if not (pair := _PAIR.fullmatch(quantity)):
        return _latex_name(quantity)
    return ("({0}_A + {0}_B)" if pair[2] == "+" else "|{0}_A - {0}_B|").format(_latex_name(pair[1]))


def _latex_name(name: str) -> str:
    return rf"\text{{{name.translate(_LATEX_TEXT)}}}"
