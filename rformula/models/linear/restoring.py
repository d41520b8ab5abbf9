"""From an lm or glm as a plain list, such as ``readRDS`` gives, back to a fit.

The list holds its model frame, so the model is fitted again on that. The result is used only if
it has the list's own coefficients.
"""

from dataclasses import replace

import numpy as np

from rformula.models.linear.fit import LinearFit
from rformula.values import NULL, Call, Context, List, Record, RValue, as_character, as_double
from rformula.values.frames import is_frame
from rformula.values.indexing.extraction import field


def restore_fit(ctx: Context, saved: List) -> LinearFit | None:
    table, call = saved.get("model") or NULL, saved.get("call")
    terms = table.attr("terms")
    if not (saved.inherits("lm") and is_frame(table) and terms and isinstance(call, Call)):
        return None
    options: dict[str, RValue] = {"data": table, "contrasts": saved.get("contrasts") or NULL}
    if saved.inherits("glm"):
        name, link = (field(field(saved, "family"), part) for part in ("family", "link"))
        options["family"] = ctx.call(as_character(name).data[0], link=link)
        options["control"] = field(saved, "control")
    record = ctx.call("glm" if saved.inherits("glm") else "lm", terms, **options)
    assert isinstance(record, Record)
    fit: LinearFit = record.payload
    own, theirs = fit.coefficients.ravel(order="F"), as_double(field(saved, "coefficients")).data
    slack = 1e-10 * np.nanmax(np.abs(own), initial=0)
    if own.shape != theirs.shape or not np.allclose(own, theirs, 1e-7, slack, equal_nan=True):
        return None
    rows = {name: x for name, x in call.arguments() if name in ("weights", "subset", "offset")}
    spec = replace(fit.spec, formula=fit.terms.formula, row_arguments=rows)
    return replace(fit, call=call, spec=spec, path=saved.get("anova"))
