"""``fitdistr`` and ``kde2d``."""

from typing import Any

import numpy as np

from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import Dots, Unread, r_function
from rformula.statistics.density import joint_density, scott_bandwidth
from rformula.statistics.distribution_fitting import closed_form, rough_estimates
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import total

_DENSITIES = {
    "normal": "dnorm", "lognormal": "dlnorm", "log-normal": "dlnorm", "poisson": "dpois",
    "exponential": "dexp", "geometric": "dgeom", "gamma": "dgamma", "weibull": "dweibull",
    "logistic": "dlogis", "cauchy": "dcauchy", "beta": "dbeta", "negative binomial": "dnbinom",
}  # fmt: skip

_MOST_CELLS = 2e8


@r_function("fitdistr")
def fitdistr(
    ctx: Context, x: Double, densfun: RValue, start: List | None = None, *, dots: Dots
) -> List:
    """The maximum-likelihood parameters of a distribution, by its name."""
    if not len(x) or not np.isfinite(x.data).all():
        raise RError("'x' contains missing or infinite values")
    name = "".join(map(str, densfun.data)) if isinstance(densfun, Character) else ""
    if (density := _DENSITIES.get(name.lower())) is None:
        raise UnsupportedError(f"rformula's fitdistr() takes: {', '.join(_DENSITIES)}")
    if len(x) == 1 and density in ("dnorm", "dlnorm"):
        raise UnsupportedError("rformula's fitdistr() finds no spread in a single value")
    if density in ("dexp", "dgamma", "dweibull") and (x.data < 0).any():
        raise RError(f"{name} values must be >= 0")

    def misfit(parameters: Double) -> float:
        named = dict(zip(names, parameters.data, strict=True))
        logs = as_double(ctx.call(density, x.data, log=True, **named)).data
        return -float(total(logs))

    if (known := closed_form(density, x.data)) is not None:
        if start is not None or len(dots):
            raise RError(f"supplying pars for the {name} distribution is not supported")
        names = [*known]
        estimates, variances = np.array([*known.values()]).T
        covariance = np.diag(variances / len(x))
    else:
        first = ctx.call("unlist", start or rough_estimates(density, x.data))
        if not isinstance(first, Double | Integer) or not first.names:
            raise RError("'start' must be a named list")
        names, is_bounded = first.names, {"lower", "upper"} & set(dots.named)
        options: dict[str, Any] = {"method": "L-BFGS-B" if is_bounded else "BFGS", "hessian": True}
        if start is None and density == "dgamma":
            options["control"] = {"parscale": [1, first.data[1]]}
        found = ctx.call("optim", first, made_function("fn", misfit), **(options | dots.named))
        if as_double(field(found, "convergence")).data[0]:
            raise RError("optimization failed")
        estimates = as_double(field(found, "par")).data
        covariance = as_double(ctx.call("solve", field(found, "hessian"))).shaped()
    fields = {
        "estimate": from_array(estimates, names),
        "sd": from_array(np.sqrt(np.diag(covariance)), names),
        "vcov": from_array(covariance, names, names), "n": len(x),
        "loglik": -misfit(Double.of(estimates)),
    }  # fmt: skip
    return List.named({name: to_value(value) for name, value in fields.items()}, ["fitdistr"])


@r_function("print.fitdistr", visibility="invisible")
def print_fitdistr(ctx: Context, x: List, digits: int | None = None, *, _: Unread) -> RValue:
    table = ctx.call("rbind", field(x, "estimate"), field(x, "sd"))
    estimates, errors = as_character(ctx.call("format", table, digits=digits)).data.reshape(-1, 2).T
    cells = np.array([[f" {text}" for text in estimates], [f"({text})" for text in errors]], object)
    names = as_double(field(x, "estimate")).names or []
    labels = [f"{' ' * ((len(cells[1, 0]) - len(name)) // 2)} {name} " for name in names]
    ctx.call("print", from_array(cells, ["", ""], labels), quote=False)
    return x


@r_function("coef.fitdistr")
def coef_fitdistr(object: List, _: Unread) -> RValue:
    return field(object, "estimate")


@r_function("vcov.fitdistr")
def vcov_fitdistr(object: List, _: Unread) -> RValue:
    return field(object, "vcov")


@r_function("logLik.fitdistr")
def log_likelihood_fitdistr(object: List) -> RValue:
    extras = {"nobs": field(object, "n"), "df": len(field(object, "estimate")), "class": "logLik"}
    return field(object, "loglik").with_attributes({k: to_value(v) for k, v in extras.items()})


@r_function("nobs.fitdistr")
def nobs_fitdistr(object: List, _: Unread) -> RValue:
    return field(object, "n")


@r_function("bandwidth.nrd")
def reference_bandwidth(x: Double) -> float:
    """Four standard deviations of the kernel that suits normal data."""
    if x.is_na().any():
        raise RError("missing values and NaN's not allowed if 'na.rm' is FALSE")
    return 4 * scott_bandwidth(x.data)


@r_function("kde2d")
def kde2d(
    x: Double,
    y: Double,
    h: Double | None = None,
    n: list[int] | None = None,
    lims: Double | None = None,
) -> dict[str, Array]:
    """A normal kernel estimate of a joint density, on a grid."""
    if len(x) != len(y) or not len(x):
        raise RError("data vectors must be the same length")
    data, counts = np.array([x.data, y.data]), np.resize(n or 25, 2)
    if not np.isfinite(data).all():
        raise RError("missing or infinite values in the data are not allowed")
    ends = np.array([data.min(1), data.max(1)]).T if lims is None else np.resize(lims.data, (2, 2))
    widths = np.resize(h.data if h else [*map(reference_bandwidth, (x, y))], 2) / 4
    if not (widths > 0).all() or counts.min() < 1:
        raise RError("bandwidths and 'n' must be strictly positive")
    if float(counts.max()) * max(counts.min(), len(x)) > _MOST_CELLS:
        raise RError(f"'n' is too large: n * n and n * length(x) may be at most {_MOST_CELLS:.0e}")
    grids = [np.linspace(low, high, count) for (low, high), count in zip(ends, counts, strict=True)]
    return {"x": grids[0], "y": grids[1], "z": joint_density(data, grids, widths)}
