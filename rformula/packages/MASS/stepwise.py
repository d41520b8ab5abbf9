"""``stepAIC``, ``dropterm`` and ``addterm``: R's own search and tables under other headings."""

from dataclasses import replace

import numpy as np

from rformula.models.linear.fit import LinearFit, Scoring
from rformula.models.step.learner import StepOptions, with_expanded_call
from rformula.packages.stats.linear.anova import write_heading
from rformula.packages.stats.linear.single_terms import (
    addition_table,
    deletion_table,
    refitted_table,
)
from rformula.packages.stats.linear.step import (
    Direction,
    Test,
    given_scope,
    search_from,
)
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.model_calls import as_record
from rformula.values import (
    MISSING,
    Character,
    Context,
    Double,
    List,
    RValue,
    UnsupportedError,
    as_double,
    as_list,
    unwrap,
)
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field
from rformula.values.indexing.replacement import assign_field

_HEADINGS = {"F value": "F Value", "Pr(>F)": "Pr(F)", "Pr(>Chi)": "Pr(Chi)"}


def _headings(model: RValue) -> dict[str, str]:
    return _HEADINGS | {"F value": "F value"} if model.inherits("glm") else _HEADINGS


@r_function("stepAIC")
def step_aic(
    interpreter: Interpreter,
    site: CallSite,
    object: RValue,
    scope: RValue = MISSING,
    scale: float = 0,
    direction: Direction | None = None,
    trace: float = 1,
    keep: Unsupported = None,
    steps: float = 1000,
    use_start: Unsupported = None,
    k: float = 2,
    *,
    _: Unread,
    test: Test = "none",
) -> RValue:
    """Add and drop terms one at a time for as long as that lowers the AIC."""
    limit = int(min(max(steps, 0), 2**31))
    options = StepOptions(given_scope(scope), scale, direction, trace, limit, k, test)
    start = with_expanded_call(unwrap(object, LinearFit))
    search = search_from(interpreter, site, start, options)
    scoring = replace(search.scoring, counts_own_rows=True)
    search = replace(
        search,
        name="stepAIC",
        headings=_headings(object),
        scoring=scoring,
        refits=object.inherits("negbin"),
    )
    found = search.run(start, options.steps)
    assert isinstance(found.path, List)
    path = assign_field(found.path, "Df", Double(np.abs(as_double(field(found.path, "Df")).data)))
    path = path.with_attr("class", Character.of(["Anova", "data.frame"]))
    return as_record(replace(found, path=path)).with_attr("class", object.attr("class"))


@r_function("print.Anova", visibility="invisible")
def print_path(ctx: Context, x: List, *, digits: int | None = None) -> RValue:
    write_heading(ctx, x)
    texts = as_list(ctx.call("format.data.frame", x, digits=digits))
    columns = [
        (name, Character(np.where(column.is_na(), "", text.data)))
        for name, column, text in zip(x.names or (), x.data, texts.data, strict=True)
    ]
    ctx.call("print", make_frame(columns, x.attr("row.names")))
    return x


@r_function("dropterm", "addterm")
def single_terms(
    interpreter: Interpreter,
    site: CallSite,
    object: RValue,
    scope: RValue | None = None,
    scale: float = 0,
    test: Test = "none",
    k: float = 2,
    sorted: bool = False,
    trace: bool = False,
    *,
    _: Unread,
) -> RValue:
    """The fit and AIC of each model that has one term fewer, or one more."""
    if trace:
        raise unsupported_argument(site.name, "trace", trace)
    scoring = Scoring(scale, k, test, counts_own_rows=True)
    if object.inherits("negbin") or not object.inherits("lm"):
        table = refitted_table(interpreter, site, object, scope, scoring)
    elif site.name == "addterm":
        table = addition_table(interpreter, unwrap(object, LinearFit), scope, scoring)
    elif test == "Chisq" and not scale and not object.inherits("glm"):  # MASS's p-values are all 0
        raise UnsupportedError("rformula's dropterm() needs 'scale' for the Chisq test of an lm")
    else:
        table = deletion_table(interpreter, unwrap(object, LinearFit), scope, scoring)
    if sorted and (scores := table.columns.get("Cp", table.columns.get("AIC"))) is not None:
        table = table.take(np.argsort(scores, kind="stable"))
    return table.renamed(_headings(object)).as_r()
