"""A forest's options, and what they come to for given data."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rformula.formula.frame import NaAction
from rformula.models.predictors import option_numbers
from rformula.values import Array, RError, to_value, warn
from rformula.values.factors import as_factor, codes_of, levels_of

_SUBSAMPLE_SHARE = 0.632


@dataclass(frozen=True)
class ForestOptions:
    """None stands for a default that depends on the data."""

    ntree: int = 500
    mtry: float | None = None
    replace: bool = True
    classwt: Any = None
    cutoff: Any = None
    strata: Any = None
    sampsize: Any = None
    nodesize: float | None = None
    maxnodes: float | None = None
    importance: bool = False
    localImp: bool = False
    nPerm: int = 1
    proximity: bool = False
    oob_prox: bool | None = None
    norm_votes: bool = True
    keep_forest: bool | None = None
    keep_inbag: bool = False
    xtest: Any = None
    ytest: Any = None
    na_action: NaAction = "na.fail"

    def __post_init__(self) -> None:
        for name in ("ntree", "nodesize", "maxnodes", "nPerm"):
            value = getattr(self, name)
            if value is not None and not 1 <= value < 2**31:
                raise RError(f"'{name}' must be at least 1 and below 2^31")
        if self.mtry is not None and math.isnan(self.mtry):
            raise RError("missing value where TRUE/FALSE needed", hint="'mtry' is missing.")


class Plan(NamedTuple):
    """The options as plain numbers. The two arrays by class are empty in regression."""

    ntree: int
    mtry: int
    nodesize: int
    max_nodes: int
    replace: bool
    strata: Array
    """Each row's stratum."""
    sample_sizes: Array
    """For each stratum."""
    class_weights: Array
    cutoff: Array
    shuffles: int
    """How often to shuffle each predictor for its importance; 0 to measure none."""
    local_importance: bool
    keep_in_bag: bool
    out_of_bag: bool = True
    """False skips the scoring where it spends no draws, and so leaves the trees as they are."""


def make_plan(options: ForestOptions, predictors: int, y: Array, classes: list[str] | None) -> Plan:
    """``y`` holds zero-based classes if there are ``classes``."""
    default_mtry = math.isqrt(predictors) if classes else max(predictors // 3, 1)
    mtry = default_mtry if options.mtry is None else options.mtry
    if not 1 <= mtry <= predictors:
        warn("invalid mtry: reset to within valid range")
    nodesize = options.nodesize or (1 if classes else 5)
    strata, sizes = _sampling(options, y, classes)
    max_nodes = 2 * int(sizes.sum()) + 1
    if options.maxnodes is not None:
        if 2 * options.maxnodes - 1 > max_nodes:
            warn("maxnodes exceeds its max value.")
        max_nodes = int(min(max_nodes, 2 * options.maxnodes - 1))
    measures = options.importance or options.localImp
    return Plan(
        ntree=int(options.ntree),
        mtry=round(max(1, min(predictors, mtry))),
        nodesize=int(nodesize),
        max_nodes=max_nodes,
        replace=bool(options.replace),
        strata=strata,
        sample_sizes=sizes.astype(np.int64),
        class_weights=_class_weights(options.classwt, y, classes) if classes else np.empty(0),
        cutoff=class_cutoff(options.cutoff, classes) if classes else np.empty(0),
        shuffles=(1 if classes else int(options.nPerm)) if measures else 0,
        local_importance=bool(options.localImp),
        keep_in_bag=bool(options.keep_inbag or options.proximity),
    )


def _sampling(options: ForestOptions, y: Array, classes: list[str] | None) -> tuple[Array, Array]:
    default = len(y) if options.replace else math.ceil(_SUBSAMPLE_SHARE * len(y))
    sizes, names = option_numbers(default if options.sampsize is None else options.sampsize)
    if not len(sizes) or not (sizes >= 1).all():
        raise RError("Bad sampsize specification")
    if len(sizes) == 1:
        if sizes[0] > len(y):
            raise RError("sampsize too large")
        return np.zeros(len(y), np.int64), sizes
    if not classes:
        raise RError("sampsize should be of length one")
    strata, levels = y.astype(np.int64), classes
    if options.strata is not None:
        factor = as_factor(to_value(options.strata))
        strata, levels = codes_of(factor), levels_of(factor)
        if len(strata) != len(y) or (strata < 0).any():
            raise RError("'strata' must have one value for each row, and no missing ones")
    if len(sizes) != len(levels):
        raise RError(f"sampsize has too {'many' if len(sizes) > len(levels) else 'few'} elements.")
    sizes = _in_level_order("sampsize", sizes, names, levels)
    if (sizes > np.bincount(strata, minlength=len(levels))).any():
        raise RError("sampsize can not be larger than class frequency")
    return strata, sizes


def _in_level_order(
    option: str, values: Array, names: list[str] | None, levels: list[str]
) -> Array:
    if names is None:
        return np.array(values)
    if set(names) != set(levels):
        raise RError(f"Wrong name(s) for {option}")
    return np.array([values[names.index(level)] for level in levels])


def class_cutoff(option: Any, classes: list[str]) -> Array:
    if option is None:
        return np.full(len(classes), 1 / len(classes))
    cutoff, names = option_numbers(option)
    if len(cutoff) != len(classes) or not (cutoff > 0).all() or math.fsum(cutoff) > 1:
        raise RError("Incorrect cutoff specified.")
    return _in_level_order("cutoff", cutoff, names, classes)


def _class_weights(option: Any, y: Array, classes: list[str]) -> Array:
    """What one draw of each class weighs. By default that is 1, but for rounding that matters."""
    frequencies = np.bincount(y.astype(np.int64))
    priors = frequencies / len(y)
    if option is not None:
        given, names = option_numbers(option)
        if len(given) != len(classes):
            raise RError("length of classwt not equal to number of classes")
        given = _in_level_order("classwt", given, names, classes)
        if not (np.isfinite(given) & (given > 0)).all():
            raise RError("classwt must be positive")
        priors = given / given.cumsum()[-1]
    weights: Array = priors * len(y) / frequencies
    return weights
