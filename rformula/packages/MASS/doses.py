"""Further estimates from a glm: effective doses, and the shape of a gamma family."""

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.gamma_shape import gamma_shape
from rformula.runtime.binding import LazyDots, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.indexing.extraction import field
from rformula.values.indexing.subscripts import select_along


@r_function("dose.p")
def dose_p(ctx: Context, obj: GlmFit, cf: RValue | None = None, p: Double | None = None) -> RValue:
    """The doses that give these probabilities; cf names the intercept and the slope."""
    names, p = Character.of(obj.coefficient_names), p or Double.of([0.5])
    places = select_along(cf or Double.of([1, 2]), len(names), names)
    if len(places) != 2:
        raise RError("'cf' must name an intercept and a slope")
    intercept, slope = obj.coefficients[places]
    doses = (obj.family.link.predictor(p.data) - intercept) / slope
    gradient = np.column_stack([np.ones(len(doses)), doses]) / slope  # the delta method
    variances = (gradient @ obj.covariance()[np.ix_(places, places)] * gradient).sum(axis=1)
    labels = [f"p = {text}:" for text in as_character(ctx.call("format", p)).data]
    result = Double.of(doses, labels).with_attr(
        "SE", from_array(np.sqrt(variances)[:, None], labels, None)
    )
    return result.with_attr("p", p).with_attr("class", to_value("glm.dose"))


@r_function("print.glm.dose", visibility="invisible")
def print_doses(ctx: Context, x: Double, dots: LazyDots) -> RValue:
    errors = ctx.call("c", x.attr("SE") or NULL)
    ctx.call("print", ctx.call("cbind", Dose=x.bare().with_names(x.names), SE=errors), **dots.named)
    return x


@r_function("gamma.shape")
def gamma_shape_(object: GlmFit) -> List:
    """The maximum-likelihood shape, which is the inverse of the dispersion."""
    shape, error = gamma_shape(object)
    return List.named({"alpha": to_value(shape), "SE": to_value(error)}, ["gamma.shape"])


@r_function("gamma.dispersion")
def gamma_dispersion(object: GlmFit) -> float:
    return 1 / gamma_shape(object)[0]


@r_function("print.gamma.shape", visibility="invisible")
def print_gamma_shape(ctx: Context, x: List, dots: LazyDots) -> RValue:
    values = np.array([as_double(field(x, name)).data for name in ("alpha", "SE")])
    ctx.call("print", from_array(values, ["Alpha:", "SE:"], [""]), **dots.named)
    return x
