"""Family and link objects."""

from typing import Any

import numpy as np

from rformula.models.glm.family import VARIANCES, Family, Response
from rformula.models.glm.links import LINK_NAMES, Link, power_link
from rformula.packages.stats.made_functions import like, made_function
from rformula.runtime.binding import CallSite, Interpreter, Unread, no_method, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NA_REAL,
    Array,
    Character,
    Context,
    Double,
    Function,
    Promise,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    unwrap,
)
from rformula.values.indexing.extraction import field
from rformula.values.operators.recycling import recycle
from rformula.values.records import Field


def _link_fields(link: Link) -> dict[str, Field]:
    def linkfun(mu: Double) -> Double:
        return like(mu, link.predictor(mu.data))

    def linkinv(eta: Double) -> Double:
        return like(eta, link.mean(eta.data))

    def mu_eta(eta: Double) -> Double:
        return like(eta, link.slope(eta.data))

    def valideta(eta: Double) -> bool:
        return link.allows(eta.data)

    functions: dict[str, Any] = {
        "linkfun": linkfun,
        "linkinv": linkinv,
        "mu.eta": mu_eta,
        "valideta": valideta,
    }
    return {name: made_function(name, python) for name, python in functions.items()}


def _aligned(*vectors: Double) -> list[Array]:
    length = max(map(len, vectors)) if all(map(len, vectors)) else 0
    return [recycle(vector.data, length) for vector in vectors]


def family_record(family: Family) -> Record:
    def variance(mu: Double) -> Double:
        return like(mu, family.variance(mu.data))

    def dev_resids(y: Double, mu: Double, wt: Double) -> Double:
        if family.name == "binomial" and not {len(mu), len(wt)} <= {1, len(y)}:
            name = "wt" if len(mu) in (1, len(y)) else "mu"
            raise RError(f"argument {name} must be a numeric vector of length 1 or length {len(y)}")
        values, means, weights = _aligned(y, mu, wt)
        deviances = weights * family.unit_deviances(values, means)
        return like(y, deviances) if len(y) == len(deviances) else Double(deviances)

    def aic(y: Double, n: Double, mu: Double, wt: Double, dev: float = NA_REAL) -> float:
        values, trials, means, weights = _aligned(y, n, mu, wt)
        response = Response(values, weights, means, trials)
        return family.misfit(
            response, means, family.deviance(response, means) if family.is_binomial else dev
        )

    def validmu(mu: Double) -> bool:
        return family.allows(mu.data)

    link = _link_fields(family.link)
    fields: dict[str, Field] = {
        "family": lambda: family.name,
        "link": lambda: family.link.name,
        "linkfun": link["linkfun"],
        "linkinv": link["linkinv"],
        "variance": made_function("variance", variance),
        "dev.resids": made_function("dev.resids", dev_resids),
        "aic": made_function("aic", aic),
        "mu.eta": link["mu.eta"],
        "validmu": made_function("validmu", validmu),
        "valideta": link["valideta"],
    }
    if family.name == "quasi":
        fields["varfun"] = lambda: family.variance_name
    fields["dispersion"] = lambda: 1.0 if family.has_fixed_dispersion else NA_REAL
    return Record(family, fields, ["family"])


def _link_record(link: Link) -> Record:
    return Record(link, _link_fields(link) | {"name": lambda: link.name}, ["link-glm"])


def chosen_link(given: Promise | None) -> Link | None:
    """A link may be written as a bare name: ``binomial(probit)``."""
    if given is None:
        return None
    if (written := deparse_line(given.expr)) in LINK_NAMES:
        return Link(written)
    value = given.force()
    if isinstance(value, Character) and len(value) == 1:
        return Link(str(value.data[0]))
    if value.inherits("link-glm") and not isinstance(value, Record):
        raise UnsupportedError("rformula does not support link functions written in R")
    return unwrap(value, Link)


@r_function(
    "gaussian", "binomial", "poisson", "Gamma", "inverse.gaussian", "quasibinomial", "quasipoisson"
)
def named_family(site: CallSite, link: Promise | None = None) -> Record:
    """An error distribution and a link function, for ``glm``."""
    return family_record(Family.of(site.name, chosen_link(link)))


@r_function("quasi")
def quasi(link: Promise | None = None, variance: Promise | None = None) -> Record:
    """A family given only by its link and its variance function."""
    name = None if variance is None else deparse_line(variance.expr).replace(" ", "")
    if variance is not None and name not in VARIANCES:
        if not isinstance(value := variance.force(), Character) or len(value) != 1:
            raise UnsupportedError("rformula's quasi() takes a variance function only by name")
        name = value.data[0]
    return family_record(Family.of("quasi", chosen_link(link), name))


@r_function("make.link")
def make_link(link: str) -> Record:
    return _link_record(Link(link))


@r_function("power")
def power(lambda_: float = 1.0) -> Record:
    """The link that raises the mean to a power."""
    if np.isnan(lambda_):
        raise RError("invalid argument 'lambda'")
    return _link_record(power_link(lambda_))


def as_family(interpreter: Interpreter, site: CallSite, value: RValue) -> Family:
    """From a family, the function that makes it, or that function's name."""
    if isinstance(value, Character) and len(value) == 1:
        value = interpreter.find_function(str(value.data[0]), site.env)
    if isinstance(value, Function):
        value = interpreter.call(value)
    if not value.inherits("family"):
        raise RError(
            "'family' not recognized",
            hint="It is glm's second argument: name the data with data =.",
        )
    return unwrap(value, Family)


@r_function("family", generic=True)
def family(object: RValue, _: Unread) -> RValue:
    if not object.inherits("lm"):
        raise no_method("family", object)
    return (
        field(object, "family") if object.inherits("glm") else family_record(Family.of("gaussian"))
    )


@r_function("print.family", visibility="invisible")
def print_family(ctx: Context, x: RValue, _: Unread) -> RValue:
    name, link = (
        "".join(map(str, as_character(field(x, part)).data)) for part in ("family", "link")
    )
    ctx.write(f"\nFamily: {name} \nLink function: {link} \n\n")
    return x
