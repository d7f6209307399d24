"""What a search may choose from, and turning its choices into a recipe."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from optuna import Trial

from qspr.components import Candidate, Range, Recipe

Params = dict[str, Any]
_MOST_ITEMS = 60


@dataclass(frozen=True)
class Space:
    """Params are `featurizer`, `selector`, `model`, and `NAME.PARAMETER` for the chosen ones."""

    features: list[str]
    selectors: dict[str, dict[str, Candidate]]
    models: dict[str, Candidate]
    seed: int
    searching: bool = True
    trusts_first: bool = False

    def suggest(self, trial: Trial) -> Params:
        """Ask only for the parameters of the components that this trial uses."""
        for group, options in self._groups().items():
            trial.suggest_categorical(group, options)
        for key, values in self._dimensions(trial.params).items():
            if not isinstance(values, Range):
                trial.suggest_categorical(key, values)
            elif values.whole:
                trial.suggest_int(key, int(values.low), int(values.high), log=values.log)
            else:
                trial.suggest_float(key, values.low, values.high, log=values.log)
        return trial.params

    def recipe(self, params: Params) -> Recipe:
        *selectors, model = (
            candidate.fixed({key: params[f"{name}.{key}"] for key in candidate.space})
            for name, candidate in self._chosen(params).items()
        )
        return Recipe(
            features=params["featurizer"],
            preprocess=self.models[params["model"]].preprocess,
            selectors=tuple(selectors),
            model=model,
            seed=self.seed,
        )

    def defaults(self) -> list[Params]:
        """Each combination of components, at the values that their YAML gives."""
        return [
            choice
            | {
                f"{name}.{key}": _default(candidate.params.get(key), values)
                for name, candidate in self._chosen(choice).items()
                for key, values in candidate.space.items()
            }
            for choice in self._combinations()
        ]

    def every_point(self, most: int) -> list[Params] | None:
        """The whole space, if it has no more than `most` points."""
        points: list[Params] = []
        for choice in self._combinations():
            axes = {}
            for key, values in self._dimensions(choice).items():
                if isinstance(values, Range) and not values.whole:
                    return None
                whole = isinstance(values, Range) and range(int(values.low), int(values.high) + 1)
                axes[key] = list(islice(whole or values, most + 1))
            grid = islice(product(*axes.values()), most + 1)
            points += [choice | dict(zip(axes, point, strict=True)) for point in grid]
        return points if len(points) <= most else None

    def itemised(self) -> dict[str, "Space"]:
        """Each point as a space of its own, by label, where the models ask for that."""
        wanted = all(model.itemise for model in self.models.values())
        points = (self.every_point(_MOST_ITEMS) or []) if wanted else []
        return {
            ", ".join(
                f"{key.split('.')[-1]}={value}" if "." in key else value
                for key, value in point.items()
                if len({repr(other.get(key)) for other in points}) > 1
            ): self._only(point)
            for point in points
            if len(points) > 1
        }

    def _only(self, point: Params) -> "Space":
        fixed = {
            name: one.model_copy(
                update={"space": {key: [point[f"{name}.{key}"]] for key in one.space}}
            )
            for name, one in self._chosen(point).items()
        }
        model = {point["model"]: fixed.pop(point["model"])}
        return Space([point["featurizer"]], {point["selector"]: fixed}, model, self.seed)

    def _groups(self) -> dict[str, list[str]]:
        return {"featurizer": self.features, "selector": [*self.selectors], "model": [*self.models]}

    def _combinations(self) -> Iterator[Params]:
        groups = self._groups()
        return (dict(zip(groups, choice, strict=True)) for choice in product(*groups.values()))

    def _chosen(self, params: Params) -> dict[str, Candidate]:
        selectors, model = dict(self.selectors[params["selector"]]), self.models[params["model"]]
        for name, selector in selectors.items():
            if selector.option == "genetic":
                selectors[name], model = _evolving_together(selector, model)
        chosen = selectors | {params["model"]: model}
        return {
            name: one if self.searching else one.model_copy(update={"space": {}})
            for name, one in chosen.items()
        }

    def _dimensions(self, params: Params) -> dict[str, Range | list[Any]]:
        return {
            f"{name}.{key}": values
            for name, candidate in self._chosen(params).items()
            for key, values in candidate.space.items()
        }


def _evolving_together(selector: Candidate, model: Candidate) -> tuple[Candidate, Candidate]:
    """The genetic selector is fitted to the model, and sets what would else be searched."""
    family = model.option.removesuffix("_fast")
    fitness = selector.params["model"] or ("svr" if family == "svr" else "pls")
    if fitness == family:
        left_open = {"params": model.params | dict.fromkeys(model.space), "space": {}}
        model = model.model_copy(update=left_open)
    return selector.model_copy(update={"params": selector.params | {"model": fitness}}), model


def _default(value: Any, values: Range | list[Any]) -> Any:
    if value in values:
        return value
    return values.low if isinstance(values, Range) else values[0]
