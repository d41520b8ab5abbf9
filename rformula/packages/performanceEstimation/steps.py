"""The steps of a standard workflow, as R functions."""

from rformula.models.gap_filling import neighbour_imputed
from rformula.models.rebalancing import smoted
from rformula.resampling.steps import Steps
from rformula.resampling.workflows import (
    Fold,
    checked_frame,
)
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import (
    Call,
    Context,
    List,
    RValue,
)


def _given_steps(site: CallSite, steps: list[str], dots: Dots) -> Steps:
    return Steps(tuple(steps), List.of(dots.values, [name or "" for name in dots.names]), site.env)


def checked_fold(form: Call, train: RValue, test: RValue) -> Fold:
    return Fold(form, checked_frame(train, "train"), checked_frame(test, "test"))


@r_function("standardPRE")
def standard_pre(
    interpreter: Interpreter, site: CallSite, form: Call, train: RValue, test: RValue,
    steps: list[str], *, dots: Dots,
) -> dict[str, RValue]:  # fmt: skip
    """Apply steps such as "scale" and "centralImp" to the training and test rows."""
    fold = _given_steps(site, steps, dots)(interpreter, checked_fold(form, train, test))
    return {"train": fold.train, "test": fold.test}


@r_function("standardPOST")
def standard_post(
    interpreter: Interpreter, site: CallSite, form: Call, train: RValue, test: RValue,
    preds: RValue, steps: list[str], *, dots: Dots,
) -> RValue:  # fmt: skip
    """Apply steps such as "onlyPos" and "maxutil" to predictions."""
    return _given_steps(site, steps, dots).after(
        interpreter, checked_fold(form, train, test), preds
    )


@r_function("knnImp", rename={"donors": "distData"})
def nearest_medians(
    ctx: Context, data: List, k: int = 10, scale: bool = True, donors: List | None = None
) -> List:
    """Fill each gap with the central value of the k nearest complete rows."""
    imputed: List | None = neighbour_imputed(
        ctx, checked_frame(data, "data"), k, scale, True, donors
    )
    return imputed or data


@r_function("smote")
def smote(
    ctx: Context, form: Call, data: List, perc_over: float = 2, k: int = 5, perc_under: float = 2
) -> List:
    """Make up rows of the rarest class between its neighbours, and sample the other classes."""
    return smoted(ctx, form, data, perc_over, k, perc_under)
