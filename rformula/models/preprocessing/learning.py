"""Learning a Recipe from training rows."""

from dataclasses import dataclass

import numpy as np

from rformula.models.preprocessing.filters import EXACT_BELOW, Variety, correlated_columns
from rformula.models.preprocessing.powers import box_cox_power, yeo_johnson_power
from rformula.models.preprocessing.recipe import COLUMN_STEPS, Recipe, matrix
from rformula.statistics.covariance import covariance
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    Double,
    List,
    RError,
    UnsupportedError,
    Vector,
    as_double,
    from_array,
)
from rformula.values.frames import incomplete_rows, row_count
from rformula.values.frames.column_kinds import is_numeric
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean, median, standard_deviation

_FILTERS = ("zv", "nzv", "corr")
_METHODS = (*_FILTERS, *COLUMN_STEPS, "knnImpute", "pca", "spatialSign", "ignore", "remove")
_NEED_SCALING = ("knnImpute", "pca", "spatialSign")


@dataclass(frozen=True)
class Request:
    """The arguments of ``preProcess``, by R's names."""

    method: tuple[tuple[str, tuple[str, ...] | None], ...]
    """Each method with its columns; None stands for every numeric one."""
    thresh: float = 0.95
    pcaComp: int | None = None
    k: int = 5
    fudge: float = 0.2
    numUnique: int = 3
    freqCut: float = 19
    uniqueCut: float = 10
    cutoff: float = 0.9
    rangeBounds: tuple[float, float] = (0, 1)
    idle: tuple[str, ...] = ()
    """Methods that are listed in the result, and do nothing."""

    def __post_init__(self) -> None:
        names = {name for name, _ in self.method}
        if unknown := sorted(map(str, names - set(_METHODS))):
            raise UnsupportedError(
                f"rformula's preProcess() does not support method = '{unknown[0]}'",
                hint=f"The methods are: {', '.join(_METHODS[:-2])}.",
            )
        if len(self.rangeBounds) != 2 or not self.rangeBounds[0] < self.rangeBounds[1]:
            raise RError("'rangeBounds' interval is empty")
        if self.k < 1 or (self.pcaComp is not None and self.pcaComp < 1):
            raise RError("'k' and 'pcaComp' must be at least 1")


def learn_recipe(ctx: Context, frame: List, request: Request) -> Recipe:
    columns: dict[str, Vector] = {k: v for k, v in frame.items() if isinstance(v, Vector)}
    steps = _planned_steps(ctx, columns, request)
    recipe = Recipe(steps, bounds=request.rangeBounds, k=request.k)
    for step in (step for step in COLUMN_STEPS if step in steps and step not in request.idle):
        found = {
            name: _estimate(step, as_double(columns[name]).data, request) for name in steps[step]
        }
        recipe.learned[step] = usable = _usable(ctx, step, found)
        steps[step] = list(usable)
        if not usable:
            del steps[step]
        for name in usable:
            columns[name] = Double(recipe.transformed(step, name, as_double(columns[name]).data))
    # As in R, any gap rules its row out, even one that is filled or in an ignored column.
    kept = [column for name, column in frame.items() if name not in steps.get("remove", ())]
    is_complete = ~incomplete_rows(kept, row_count(frame))
    if "knnImpute" in steps:
        recipe.complete = matrix(columns, steps["knnImpute"])[is_complete]
    if "pca" in steps:
        rows = from_array(matrix(columns, steps["pca"])[is_complete])
        components = ctx.call("prcomp", rows, retx=False, **{"scale.": True})
        shares = np.cumsum(as_double(field(components, "sdev")).data ** 2)
        count = request.pcaComp or max(2, int(np.argmax(shares / shares[-1] > request.thresh)) + 1)
        recipe.rotation = as_double(field(components, "rotation")).shaped()[:, :count]
    return recipe


def _is_quantity(column: Vector) -> bool:
    return is_numeric(column) and not any(map(column.inherits, ("Date", "POSIXt", "difftime")))


def _planned_steps(
    ctx: Context, columns: dict[str, Vector], request: Request
) -> dict[str, list[str]]:
    numeric = [name for name, column in columns.items() if _is_quantity(column)]
    steps = {step: list(numeric if given is None else given) for step, given in request.method}
    if absent := [name for names in steps.values() for name in names if name not in columns]:
        raise RError(f"These fields are not in the data: {', '.join(map(repr, absent))}")
    if empty := [step for step, names in steps.items() if not names]:
        listed = ", ".join(map(repr, empty))
        ctx.warn(f"The following pre-processing methods were eliminated: {listed}")
    if both := [n for n in steps.get("knnImpute", ()) if n in steps.get("medianImpute", ())]:
        raise RError(f"Please pick a single imputation method for: {', '.join(map(repr, both))}")
    if "range" in steps and any(
        set(steps["range"]) & set(steps.get(step, ())) for step in ("center", "scale", "BoxCox")
    ):
        raise RError(
            "Centering, scaling and/or Box-Cox transformations are inconsistent with scaling to "
            "a range"
        )
    if any(given is None for _, given in request.method):
        steps["ignore"] = [name for name in columns if name not in numeric]
    steps.setdefault("ignore", [])
    if len(steps.get("pca", "..")) == 1:
        ctx.warn(
            "PCA is a group transformation and only a single predictor is listed. This method is "
            "eliminated."
        )
        del steps["pca"]
    scaled = [name for step in _NEED_SCALING for name in steps.get(step, ())]
    if scaled and "range" not in steps:
        for step in ("center", "scale"):
            steps[step] = list(dict.fromkeys([*steps.get(step, ()), *scaled]))
    removed = steps.pop("remove", [])
    for step in _FILTERS:
        names = [name for name in steps.pop(step, ()) if name not in removed]
        removed += _filtered(step, columns, names, request)
    steps = {step: [n for n in names if n not in removed] for step, names in steps.items()}
    return {k: v for k, v in (steps | {"remove": removed}).items() if v or k == "ignore"}


def _filtered(
    step: str, columns: dict[str, Vector], names: list[str], request: Request
) -> list[str]:
    if step != "corr":
        cuts = (request.freqCut, request.uniqueCut) if step == "nzv" else (np.inf, 0)
        return [name for name in names if Variety.of(columns[name]).is_slight(*cuts)]
    if len(names) < 2:
        return []
    found = covariance(matrix(columns, names), use="pairwise.complete.obs", correlation=True)
    dropped = correlated_columns(found, request.cutoff, len(names) < EXACT_BELOW)[0]
    return [names[place] for place in dropped]


def _estimate(step: str, values: Array, request: Request) -> Array:
    known = values[~np.isnan(values)]
    if not len(known):
        return np.array([NA_REAL, NA_REAL])
    if step == "BoxCox":
        return np.array([box_cox_power(known, request.numUnique), request.fudge])
    if step == "YeoJohnson":
        return np.array([yeo_johnson_power(known, request.numUnique)])
    if step == "range":
        return np.array([known.min(), known.max()])
    return np.array([{"center": mean, "scale": standard_deviation}.get(step, median)(known)])


def _usable(ctx: Context, step: str, found: dict[str, Array]) -> dict[str, Array]:
    if step in ("BoxCox", "YeoJohnson"):
        return {name: power for name, power in found.items() if not np.isnan(power[0])}
    if step == "range" and (flat := [name for name, ends in found.items() if ends[0] == ends[1]]):
        ctx.warn(f"No variation for for: {', '.join(flat)}")
        return {name: ends for name, ends in found.items() if name not in flat}
    if step == "scale" and (flat := [name for name, spread in found.items() if not spread[0] > 0]):
        ctx.warn(f"These variables have zero variances: {', '.join(flat)}")
        return found | dict.fromkeys(flat, np.ones(1))
    return found
