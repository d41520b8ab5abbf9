"""``fitdistr`` and ``truehist``."""

from typing import Any

import numpy as np

from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import Dots, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean, median, quantiles, variance

_DENSITIES = {
    "normal": "dnorm", "lognormal": "dlnorm", "log-normal": "dlnorm", "poisson": "dpois",
    "exponential": "dexp", "geometric": "dgeom", "gamma": "dgamma", "weibull": "dweibull",
    "logistic": "dlogis", "cauchy": "dcauchy", "beta": "dbeta", "negative binomial": "dnbinom",
}  # fmt: skip


def _closed_form(density: str, x: Array) -> dict[str, tuple[float, float]] | None:
    """Each estimate with its variance in a sample of one."""
    if density == "dlnorm" and (x <= 0).any():
        raise RError("need positive values to fit a log-Normal")
    x = np.log(x) if density == "dlnorm" else x
    centre, suffix = mean(x), "log" * (density == "dlnorm")
    spread, chance = np.square(x - centre).mean(), 1 / (1 + centre)
    normal = {f"mean{suffix}": (centre, spread), f"sd{suffix}": (np.sqrt(spread), spread / 2)}
    return {
        "dnorm": normal,
        "dlnorm": normal,
        "dpois": {"lambda": (centre, centre)},
        "dexp": {"rate": (1 / centre, 1 / centre**2)},
        "dgeom": {"prob": (chance, chance**2 * (1 - chance))},
    }.get(density)


def _start(density: str, x: Array) -> dict[str, float]:
    """Estimates from moments or quantiles."""
    centre, spread = mean(x), variance(x)
    if density == "dgamma":
        return {"shape": centre**2 / spread, "rate": centre / spread}
    if density == "dweibull":
        shape = 1.2 / np.sqrt(variance(np.log(x)))
        return {"shape": shape, "scale": np.exp(mean(np.log(x)) + 0.572 / shape)}
    if density == "dnbinom":
        return {"size": centre**2 / (spread - centre) if spread > centre else 100, "mu": centre}
    if density == "dbeta":
        raise RError("'start' must be a named list")
    return {"location": median(x), "scale": float(np.ptp(quantiles(x, [0.25, 0.75]))) / 2}


@r_function("fitdistr")
def fitdistr(
    ctx: Context, x: Double, densfun: str, start: List | None = None, *, dots: Dots
) -> List:
    """The maximum-likelihood parameters of a distribution, by its name."""
    if not len(x) or not np.isfinite(x.data).all():
        raise RError("'x' contains missing or infinite values")
    if (density := _DENSITIES.get(densfun.lower())) is None:
        raise UnsupportedError(f"rformula's fitdistr() takes: {', '.join(_DENSITIES)}")
    if density in ("dexp", "dgamma", "dweibull") and (x.data < 0).any():
        raise RError(f"{densfun} values must be >= 0")

    def misfit(parameters: Double) -> float:
        named = dict(zip(names, parameters.data, strict=True))
        return -float(
            np.sum(np.longdouble(1) * as_double(ctx.call(density, x.data, log=True, **named)).data)
        )

    if (known := _closed_form(density, x.data)) is not None:
        if start is not None or len(dots):
            raise RError(f"supplying pars for the {densfun} distribution is not supported")
        names = [*known]
        estimates, variances = np.array([*known.values()]).T
        covariance = np.diag(variances / len(x))
    else:
        first: Any = ctx.call("unlist", start or _start(density, x.data))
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
def print_fitdistr(ctx: Context, x: List, digits: int | None = None) -> RValue:
    table = ctx.call("rbind", field(x, "estimate"), field(x, "sd"))
    estimates, errors = as_character(ctx.call("format", table, digits=digits)).data.reshape(-1, 2).T
    cells = np.array([[f" {text}" for text in estimates], [f"({text})" for text in errors]], object)
    names = as_double(field(x, "estimate")).names or []
    labels = [f"{' ' * ((len(cells[1, 0]) - len(name)) // 2)} {name} " for name in names]
    ctx.call("print", from_array(cells, ["", ""], labels), quote=False)
    return x


@r_function("coef.fitdistr")
def coef_fitdistr(object: List) -> RValue:
    return field(object, "estimate")


@r_function("vcov.fitdistr")
def vcov_fitdistr(object: List) -> RValue:
    return field(object, "vcov")


@r_function("logLik.fitdistr")
def log_likelihood_fitdistr(object: List) -> RValue:
    extras = {"nobs": field(object, "n"), "df": len(field(object, "estimate")), "class": "logLik"}
    return field(object, "loglik").with_attributes({k: to_value(v) for k, v in extras.items()})


@r_function("truehist", visibility="invisible", lacks=["h", "x0", "ymax"])
def truehist(
    ctx: Context, data: Promise, nbins: RValue | None = None, *, dots: Dots, prob: bool = True
) -> None:
    """A histogram whose area is one."""
    usual = {"breaks": nbins or "Scott", "col": "cyan", "main": "", "ylab": ""}
    options = {**usual, "xlab": deparse_line(data.expr), **dots.named}
    ctx.call("hist", data.force(), freq=not prob, right=False, **options)
