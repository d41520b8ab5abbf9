"""The table in which MASS compares nested models by their likelihoods."""

from collections.abc import Mapping, Sequence

import numpy as np

from rformula.formula.terms import Terms
from rformula.models.linear.anova_table import as_counts, chi_squared_p_values, with_na_first
from rformula.syntax.deparser import deparse_line
from rformula.values import Array, Character, List, from_array
from rformula.values.frames import make_frame


def likelihood_ratio_table(
    subject: str,
    terms: Sequence[Terms],
    columns: Mapping[str, Array],
    deviances: Array,
    df_name: str,
) -> List:
    """``columns`` describe the models, and hold "Resid. df". The smallest model comes first."""
    order = np.argsort(-columns["Resid. df"], kind="stable")
    df, statistics = (with_na_first(-np.diff(x[order])) for x in (columns["Resid. df"], deviances))
    table = {
        "Model": np.array([deparse_line(each.formula.args[-1]) for each in terms], object)[order],
        **{name: values[order] for name, values in columns.items()},
        "Test": np.array(["", *(f"{k} vs {k + 1}" for k in range(1, len(terms)))], object),
        df_name: df,
        "LR stat.": statistics,
        "Pr(Chi)": 1 - (1 - chi_squared_p_values(statistics, df)),  # as MASS loses tiny ones
    }
    responses = dict.fromkeys(each.variable_labels[0] for each in terms)
    heading = [f"Likelihood ratio tests of {subject}\n", *(f"Response: {x}" for x in responses)]
    if columns["Resid. df"].dtype.kind == "i":
        table[df_name] = as_counts(df)
    frame = make_frame(
        {name: from_array(x) for name, x in table.items()}, None, ("Anova", "data.frame")
    )
    return frame.with_attr("heading", Character.of(heading))
