"""The negative binomial distribution: ``glm.nb`` and its kin."""

from dataclasses import replace

import numpy as np

from rformula.models.glm.family import Response
from rformula.models.glm.fit import GlmFit
from rformula.models.glm.links import Link
from rformula.models.glm.negative_binomial import GivenTheta, best_theta, fit_negative_binomial
from rformula.packages.stats.glm.families import chosen_link, family_record
from rformula.printing.reports.likelihood_ratios import likelihood_ratio_table
from rformula.runtime.binding import (
    CallSite,
    Dots,
    LazyDots,
    Unread,
    Unsupported,
    r_function,
    site_call,
)
from rformula.runtime.model_calls import as_record
from rformula.values import (
    Character,
    Context,
    Double,
    List,
    Promise,
    Record,
    RError,
    RValue,
    Symbol,
    as_character,
    as_double,
    to_value,
    unwrap,
)
from rformula.values.factors import is_factor
from rformula.values.indexing.extraction import field
from rformula.values.text.number_text import format_numbers


@r_function("glm.nb")
def glm_nb(
    ctx: Context,
    site: CallSite,
    formula: Promise,
    data: Promise | None = None,
    weights: Promise | None = None,
    subset: Promise | None = None,
    na_action: Promise | None = None,
    start: Promise | None = None,
    etastart: Promise | None = None,
    mustart: Promise | None = None,
    control: Promise | None = None,
    method: Promise | None = None,
    model: Promise | None = None,
    x: Promise | None = None,
    y: Promise | None = None,
    contrasts: Promise | None = None,
    *,
    dots: LazyDots,
    init_theta: float | None = None,
    link: Promise | None = None,
) -> RValue:
    """Regression for counts that vary more than Poisson's do."""
    if init_theta is not None and not init_theta > 0:
        raise RError("'init.theta' must be positive")
    given = {
        "formula": formula, "data": data, "weights": weights, "subset": subset,
        "na.action": na_action, "start": start, "etastart": etastart, "mustart": mustart,
        "control": control, "method": method, "model": model, "x": x, "y": y,
        "contrasts": contrasts, **dots.named,
    }  # fmt: skip
    dots.refuse("glm.nb", ("epsilon", "maxit", "trace"))
    arguments = {name: arg for name, arg in given.items() if arg}
    family = ctx.call("poisson", *[link] if link else [])
    poisson = unwrap(ctx.call("glm", **arguments, family=family), GlmFit)
    fit, theta = fit_negative_binomial(poisson, init_theta)
    call = site_call(site).with_argument("init.theta", ctx.call("signif", theta.value, 10))
    fit = replace(fit, call=call.with_argument("link", link.expr if link else Symbol("log")))
    extras = {
        "theta": theta.value,
        "SE.theta": theta.error,
        "twologlik": 2 * fit.rank + 2 - fit.aic,
    }
    record = as_record(fit)
    for name, value in {**extras, **({"th.warn": theta.trouble} if theta.trouble else {})}.items():
        record = record.with_field(name, to_value(value))
    return record.with_attr("class", Character.of(["negbin", "glm", "lm"]))


@r_function("summary.negbin")
def summary_negbin(
    ctx: Context,
    object: List,
    dispersion: float = 1,
    correlation: bool = False,
    *,
    _: Unread,
    symbolic_cor: bool = False,
) -> RValue:
    summary = ctx.call("summary.glm", object, dispersion, correlation, symbolic_cor)
    assert isinstance(summary, Record)
    for name in ("theta", "SE.theta", "twologlik", "th.warn"):
        summary = summary.with_field(name, value) if (value := object.get(name)) else summary
    return summary.with_attr("class", Character.of(["summary.negbin", "summary.glm"]))


@r_function("print.summary.negbin", visibility="invisible")
def print_summary_negbin(ctx: Context, x: List, dots: LazyDots) -> RValue:
    ctx.call("print.summary.glm", x, *dots.unnamed, **dots.named)
    theta, error, twice = (
        as_double(field(x, n)).data[0] for n in ("theta", "SE.theta", "twologlik")
    )
    decimals = max(2 - int(np.floor(np.log10(error))), 0) if np.isfinite(error) else 0
    theta_text, error_text, twice_text = (
        format_numbers([round(number, places)], ctx.option("digits"), nsmall=places)[0]
        for number, places in ((theta, decimals), (error, decimals), (twice, 3))
    )
    ctx.write(f"\n              Theta:  {theta_text} \n          Std. Err.:  {error_text} \n")
    if trouble := x.get("th.warn"):
        ctx.write(f"Warning while fitting theta: {as_character(trouble).data[0]} \n")
    ctx.write(f"\n 2 x log-likelihood:  {twice_text} \n")
    return x


@r_function("anova.negbin")
def anova_negbin(ctx: Context, object: RValue, dots: Dots, test: RValue | None = None) -> RValue:
    """For one model its terms in turn, at the fitted theta; for several, their likelihoods."""
    if not len(dots):
        ctx.warn("tests made without re-estimating 'theta'")
        return ctx.call("anova.glm", object, test=test or "Chisq")
    models = [object, *dots]
    if not all(model.inherits("negbin") for model in models):
        raise RError('not all objects are of class "negbin"')
    if test is not None and as_character(test).to_list() != ["Chisq"]:
        ctx.warn("only Chi-squared LR tests are implemented")
    theta, df, twice = (
        np.concatenate([as_double(field(model, name)).data for model in models])
        for name in ("theta", "df.residual", "twologlik")
    )
    columns = {"theta": theta, "Resid. df": df.astype(int), "   2 x log-lik.": twice}
    terms = [unwrap(model, GlmFit).terms for model in models]
    return likelihood_ratio_table("Negative Binomial Models", terms, columns, -twice, "   df")


@r_function("negative.binomial")
def negative_binomial(theta: float, link: Promise | None = None) -> Record:
    """The family for ``glm`` with a known theta."""
    if not 0 < theta < np.inf:
        raise RError("'theta' must be a positive number")
    return family_record(GivenTheta.with_theta(theta, chosen_link(link) or Link("log")))


@r_function("theta.ml")
def theta_ml(
    y: RValue,
    mu: Double | None = None,
    n: Unsupported = None,
    weights: Double | None = None,
    limit: int = 10,
) -> RValue:
    """The maximum-likelihood theta for given means, or for a fit."""
    if y.inherits("lm"):
        y, mu = field(y, "y"), as_double(field(y, "fitted.values"))
    counts = as_double(y).data
    if mu is None or not len(y) or len(mu) not in (1, len(y)) or len(weights or y) != len(y):
        raise RError("'mu' and 'weights' need a value for each count")
    prior = weights.data if weights else np.ones(len(counts))
    if is_factor(y) or np.isnan(counts + mu.data + prior).any():
        raise RError("missing value where TRUE/FALSE needed", hint="Give numbers, without NA.")
    theta = best_theta(Response(counts, prior, counts), mu.data, limit)
    found = to_value(theta.value).with_attr("warn", to_value(theta.trouble))
    return found.with_attr("SE", to_value(theta.error))


@r_function("rnegbin")
def rnegbin(
    ctx: Context, n: Double, mu: Double | None = None, theta: Double | None = None
) -> RValue:
    """Poisson counts whose means have a gamma distribution."""
    if theta is None:
        raise RError("'theta' must be specified")
    count = len(n) if len(n) > 1 else n
    means = ctx.call("/", ctx.call("*", mu or n, ctx.call("rgamma", count, theta)), theta)
    return ctx.call("rpois", count, means)
