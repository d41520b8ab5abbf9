"""``predict`` for linear models."""

from typing import TYPE_CHECKING, Literal, NamedTuple, cast

import numpy as np

from rformula.formula.frame import ModelFrame
from rformula.formula.variables import Scope, usable_data
from rformula.models.linear.anova_table import t_quantile
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.prediction import non_estimable_rows, term_shares, unscaled_variances
from rformula.models.lm.fit import LmFit
from rformula.packages.stats.linear.fields import labelled, padded, response_labels
from rformula.packages.stats.linear.intervals import require_level
from rformula.runtime.binding import Unread, Unsupported, r_function
from rformula.values import (
    NA_REAL,
    Array,
    Call,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_double,
    to_value,
)
from rformula.values.indexing.subscripts import select_along

if TYPE_CHECKING:
    from rformula.models.glm.fit import GlmFit

RankDeficient = Literal["warnif", "simple", "non-estim", "NA", "NAwarn"]


class Prediction(NamedTuple):
    """The linear predictor on the fit's own rows or on new ones."""

    frame: ModelFrame
    design: Array
    values: Array
    omitted: RValue | None
    """The rows to put back as NA."""
    doubtful: RValue | None
    """R's "non-estim" attribute."""

    def named(self, values: Array, columns: RValue | None = None) -> RValue:
        return padded(self.omitted, labelled(values, self.frame.row_labels, columns))


def linear_prediction(
    ctx: Context,
    fit: LinearFit,
    newdata: RValue | None,
    na_action: RValue | None = None,
    rankdeficient: RankDeficient = "warnif",
    tolerance: float = 1e-6,
) -> Prediction:
    """With R's warnings about rows that a rank-deficient fit cannot predict."""
    frame = fit.frame if newdata is None else fit.new_frame(ctx, newdata, na_action or "na.pass")
    design = fit.coding.matrix(frame)
    values, doubtful = fit.linear_predictor(frame, design), None
    if newdata is None:
        return Prediction(frame, design, values, frame.omitted, None)
    if rankdeficient == "simple":
        if fit.aliased.any():
            ctx.warn('prediction from rank-deficient fit; consider predict(., rankdeficient="NA")')
    elif len(rows := non_estimable_rows(fit, design, tolerance)) or rankdeficient == "non-estim":
        if rankdeficient.startswith("NA"):
            values[rows] = NA_REAL
        else:
            doubtful = labelled(rows + 1, Character(frame.row_labels.data[rows]))
        if rankdeficient == "warnif":
            ctx.warn('prediction from rank-deficient fit; attr(*, "non-estim") has doubtful cases')
        elif rankdeficient == "NAwarn":
            ctx.warn("prediction from rank-deficient fit: NAs produced for non-estimable cases")
    return Prediction(frame, design, values, None, doubtful)


def term_prediction(
    fit: LinearFit, at: Prediction, chosen: RValue | None
) -> tuple[Array, Array, Character, Double]:
    """For ``type = "terms"``: the values, their unscaled variances, the labels and the constant."""
    shares, labels = term_shares(fit, at.design), Character.of(fit.terms.labels)
    places = np.arange(len(labels)) if chosen is None else select_along(chosen, len(labels), labels)
    return (
        shares.values[:, places],
        shares.unscaled_variances[:, places],
        Character(labels.data[places]),
        Double.of([shares.constant]),
    )


def _error_variance(fit: LinearFit) -> float:
    """Estimated even for a glm whose family fixes it, as ``predict.lm`` knows no families."""
    return fit.dispersion if isinstance(fit, LmFit) else cast("GlmFit", fit).pearson_dispersion


def _new_variance(
    ctx: Context, fit: LinearFit, newdata: RValue | None, weights: RValue | None, variance: float
) -> Array | float:
    """The variance of a new response around its mean."""
    if isinstance(weights, Call):
        if len(weights.args) != 1:
            raise RError("'weights' as formula should be one-sided")
        data = usable_data(ctx, newdata or fit.frame.table)
        weights = Scope(ctx, data, fit.terms.environment).evaluate(weights.args[0])
    if weights is not None:
        return variance / as_double(weights).data
    if fit.solve_weights is None:
        return variance
    if newdata is not None:
        ctx.warn("Assuming constant prediction variance even though model fit is weighted\n")
        return variance
    ctx.warn("assuming prediction variance inversely proportional to weights used for fitting\n")
    return variance / fit.solve_weights


@r_function("predict.lm")
def predict_lm(
    ctx: Context,
    object: LinearFit,
    newdata: RValue | None = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = np.inf,
    interval: Literal["none", "confidence", "prediction"] = "none",
    level: float = 0.95,
    type: Literal["response", "terms"] = "response",
    terms: RValue | None = None,
    na_action: RValue | None = None,
    pred_var: Double | None = None,
    weights: RValue | None = None,
    rankdeficient: RankDeficient = "warnif",
    tol: float = 1e-6,
    verbose: Unsupported = None,
    *,
    _: Unread,
) -> RValue:
    """Predicted values, with their standard errors or intervals if asked."""
    at = linear_prediction(ctx, object, newdata, na_action, rankdeficient, tol)
    if type == "response" and interval == "none" and not se_fit:
        return at.named(at.values, response_labels(object)).with_attr("non-estim", at.doubtful)
    if isinstance(object, LmFit) and object.has_several_responses:
        if se_fit:
            raise RError("the 'se.fit' argument is not yet implemented for \"mlm\" objects")
        ctx.pass_over(["interval"] * (interval != "none") + ["type"] * (type == "terms"))
        return at.named(at.values, response_labels(object))
    variance, df = (
        (_error_variance(object), object.df_residual) if scale is None else (scale**2, df)
    )
    labels, constant = None, None
    if type == "terms":
        values, variances, labels, constant = term_prediction(object, at, terms)
    else:
        values, variances = at.values, unscaled_variances(object, at.design)
    variances = variances * variance
    parts = {"fit": at.named(values, labels), "se.fit": at.named(np.sqrt(variances), labels)}
    is_nameless = 1 in (len(values), object.rank) or (
        newdata is None and object.solve_weights is None
    )
    if type == "response" and is_nameless:
        parts["se.fit"] = parts["se.fit"].with_attr("names", None)
    if interval != "none":
        require_level(level)
        if interval == "prediction":
            if newdata is None:
                ctx.warn("predictions on current data refer to _future_ responses\n")
            own = (
                pred_var.data
                if pred_var
                else _new_variance(ctx, object, newdata, weights, variance)
            )
            variances = (variances.T + _recycled(own, len(values))).T
        margin = -t_quantile((1 - level) / 2, df) * np.sqrt(variances)
        if type == "terms":
            for name, bound in (("lwr", values - margin), ("upr", values + margin)):
                parts[name] = at.named(bound, labels).with_attr("constant", constant)
        else:
            table = np.column_stack([values, values - margin, values + margin])
            parts["fit"] = at.named(table, Character.of(["fit", "lwr", "upr"]))
    parts["fit"] = parts["fit"].with_attr("constant", constant)
    if type == "response" and interval == "none":
        parts["fit"] = parts["fit"].with_attr("non-estim", at.doubtful)
    if not se_fit and "lwr" not in parts:
        return parts["fit"]
    return List.named(
        parts | {"df": to_value(df), "residual.scale": Double.of([np.sqrt(variance)])}
    )


def _recycled(values: Array | float, count: int) -> Array:
    if np.size(values) not in (1, count):
        raise RError(f"'weights' and 'pred.var' must have length 1 or {count}, the rows predicted")
    return np.broadcast_to(values, count)
