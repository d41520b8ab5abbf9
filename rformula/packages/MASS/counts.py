"""``glm.nb``."""

from dataclasses import replace

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.negative_binomial import fit_negative_binomial
from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function, site_call
from rformula.runtime.model_calls import as_record
from rformula.values import (
    Character,
    Context,
    List,
    Promise,
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    as_double,
    to_value,
    unwrap,
)
from rformula.values.indexing.extraction import field
from rformula.values.text.number_text import format_numbers


@r_function("glm.nb", lacks=["method"])
def glm_nb(
    ctx: Context,
    site: CallSite,
    formula: Promise,
    data: Promise | None = None,
    weights: Promise | None = None,
    subset: Promise | None = None,
    na_action: Promise | None = None,
    *,
    dots: LazyDots,
    init_theta: float | None = None,
    link: Promise | None = None,
) -> RValue:
    """Regression for counts that vary more than Poisson's do."""
    if init_theta is not None and not init_theta > 0:
        raise RError("'init.theta' must be positive")
    given = {"formula": formula, "data": data, "weights": weights, "subset": subset}
    arguments = {
        name: arg for name, arg in {**given, "na.action": na_action, **dots.named}.items() if arg
    }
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
def summary_negbin(ctx: Context, object: List, dots: Dots) -> RValue:
    summary = ctx.call("summary.glm", object, **dots.named)
    assert isinstance(summary, Record)
    for name in ("theta", "SE.theta", "twologlik", "th.warn"):
        summary = summary.with_field(name, value) if (value := object.get(name)) else summary
    return summary.with_attr("class", Character.of(["summary.negbin", "summary.glm"]))


@r_function("print.summary.negbin", visibility="invisible")
def print_summary_negbin(ctx: Context, x: List, dots: Dots) -> RValue:
    ctx.call("print.summary.glm", x, **dots.named)
    theta, error, twice = (
        as_double(field(x, n)).data[0] for n in ("theta", "SE.theta", "twologlik")
    )
    decimals = max(2 - int(np.floor(np.log10(error))), 0) if np.isfinite(error) else 0
    theta_text, error_text, twice_text = (
        format_numbers([round(number, places)], nsmall=places)[0]
        for number, places in ((theta, decimals), (error, decimals), (twice, 3))
    )
    ctx.write(f"\n              Theta:  {theta_text} \n          Std. Err.:  {error_text} \n")
    if trouble := x.get("th.warn"):
        ctx.write(f"Warning while fitting theta: {as_character(trouble).data[0]} \n")
    ctx.write(f"\n 2 x log-likelihood:  {twice_text} \n")
    return x


@r_function("anova.negbin")
def anova_negbin(ctx: Context, object: RValue, dots: Dots) -> RValue:
    """The terms in turn, at the fitted theta."""
    if dots.unnamed:
        raise UnsupportedError(
            "rformula's anova() does not compare glm.nb fits", hint="Use lrtest()."
        )
    ctx.warn("tests made without re-estimating 'theta'")
    return ctx.call("anova.glm", object, **({"test": to_value("Chisq")} | dots.named))
