"""A composed configuration, checked and typed. conf/config.yaml explains each key."""

from typing import Any, Literal

from pydantic import Field

from qspr.components import Candidate, Frozen


class DatasetSettings(Frozen):
    path: str | None = None
    bundled: str | None = None
    synthetic: Literal["sbr"] | None = None
    url: str | None = None
    sha256: str | None = None
    sheet: str | None = None
    target: str | None = None
    unit: str | None = None
    structure: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    substructure: str | None = None
    split_column: str | None = None
    group_column: str | None = None
    credit: str | None = None


class Rule(Frozen):
    """The options that compete on tables of some kind and size."""

    use: tuple[str, ...] = Field(min_length=1)
    kinds: tuple[str, ...] | None = None
    max_rows: int | None = None
    trusted: bool = False
    """Whether the first option, as its YAML has it, wins unless another is clearly better."""


class Group(Frozen):
    """The featurizers, selectors or models that a study may choose from."""

    rules: tuple[Rule, ...]
    candidates: dict[str, Candidate]

    def rule(self, kind: str, rows: int) -> Rule:
        return next(
            rule
            for rule in self.rules
            if kind in (rule.kinds or [kind]) and rows <= (rule.max_rows or rows)
        )

    def choices(self, kind: str, rows: int) -> dict[str, dict[str, Candidate]]:
        """The first fitting rule's choices, each with the candidates that its `+` joins."""
        return {
            choice: {name: self.candidates[name] for name in choice.split("+") if name != "none"}
            for choice in self.rule(kind, rows).use
        }


class SearchSettings(Frozen):
    sampler: Literal["tpe", "gp", "random"]
    trials: int | None = Field(ge=1)
    timeout: float | None = Field(gt=0)
    fit_limit: float | None = Field(gt=0)
    batch: int = Field(ge=1)
    prune: bool


class ValidationSettings(Frozen):
    scheme: Literal["auto", "nested", "nested_loo", "holdout"]
    splitter: Literal["auto", "random", "group", "scaffold", "cluster"]
    folds: int = Field(ge=2)
    inner_folds: int = Field(ge=2)
    scrambles: int = Field(ge=0)
    test_fraction: float = Field(gt=0, lt=1)


class Showcase(Frozen):
    """What a report shows beyond the usual."""

    label: str | None
    note: str | None
    published: dict[str, dict[str, float]] | None
    columns: dict[str, str] | None
    explain: tuple[str, ...]


class Settings(Frozen):
    name: str | None
    out: str | None
    seed: int = Field(ge=0, lt=2**31)
    workers: int | None = Field(ge=1)
    cluster: str | None
    report: bool
    explain: bool
    show: Showcase
    dataset: DatasetSettings
    featurizer: Group
    selector: Group
    model: Group
    search: SearchSettings
    validation: ValidationSettings

    @property
    def pool(self) -> int | str | None:
        return self.cluster or self.workers

    def science(self) -> dict[str, Any]:
        """What decides a study's results. Where it runs and where its files lie do not."""
        return self.model_dump(
            mode="json",
            exclude={"out": True, "workers": True, "cluster": True, "dataset": {"path"}},
        )
