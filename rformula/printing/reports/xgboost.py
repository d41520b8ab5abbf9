"""The reports of boosted models, and the tables that come with them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from rformula.printing.text import lines_text, pad_all
from rformula.syntax.deparser import deparse
from rformula.values import Call, Character, Context, List, RValue, as_character, from_array
from rformula.values.factors import is_factor
from rformula.values.frames import row_count, take_rows
from rformula.values.list_fields import Fields

if TYPE_CHECKING:
    from rformula.models.xgboost.booster import Booster, Round
    from rformula.models.xgboost.learner import XgboostFit

_TYPE_TAGS = {"double": "num", "integer": "int", "character": "char", "logical": "lgcl"}
_ALL_ROWS_SHOWN = 100


def round_text(
    step: "Round",
    last: int,
    every: int,
    patience: int | None,
    spreads: Mapping[str, float] | None = None,
) -> str:
    """What a round of ``xgb.train`` prints, which may be nothing."""
    text, labels = "", list(step.scores)
    line = f"[{step.number}]" + "".join(
        f"\t{label}:{x:f}" + (f"±{spreads[label]:f}" if spreads else "")
        for label, x in step.scores.items()
    )
    if step.number == 1 and patience is not None:
        watched = labels[-1].replace("-", "_")
        if len(labels) > 1:
            text += f"Multiple eval metrics are present. Will use {watched} for early stopping.\n"
        text += f"Will train until {watched} hasn't improved in {patience} rounds.\n\n"
    if step.stops_early:
        text += f"Stopping. Best iteration:\n{line}\n\n"
    is_due = (step.number - 1) % every == 0 or step.number == last or step.stops_early
    return text + f"{line} \n" * is_due


def _call_lines(call: Call) -> list[str]:
    first, *rest = deparse(call)
    return [f"  {first}", *rest]


def xgboost_text(fit: "XgboostFit") -> str:
    lines = ["XGBoost model object", "Call:", *_call_lines(fit.call), f"Objective: {fit.objective}"]
    lines += [
        f"Number of iterations: {fit.booster.rounds}",
        f"Number of features: {fit.booster.width}",
    ]
    if (quantile := fit.spec.options.get("quantile_alpha")) is not None:
        lines.append(f"Prediction quantile: {quantile:.15g}")
    if classes := fit.classes:
        lines.append(f"Classes: {', '.join(classes[:5])}{', ...' * (len(classes) > 5)}")
    return lines_text(lines)


def show_booster(ctx: Context, booster: "Booster", call: Call, log: RValue | None) -> None:
    lines = ["##### xgb.Booster", "call:", *_call_lines(call)]
    lines += [f"# of features: {booster.width} ", f"# of rounds:  {booster.rounds} "]
    callbacks = "evaluation_log"
    if booster.best_round is not None:
        lines += ["xgb.attributes:", "   best_iteration, best_score "]
        callbacks = "early_stop, evaluation_log"
    ctx.write(lines_text(lines))
    if isinstance(log, List):
        ctx.write(f"callbacks:\n   {callbacks} \nevaluation_log:\n")
        show_data_table(ctx, log, ends=2, numbered=False, whole_up_to=5)


def show_data_table(
    ctx: Context, table: List, *, ends: int = 5, numbered: bool = True,
    whole_up_to: int = _ALL_ROWS_SHOWN,
) -> None:  # fmt: skip
    """A row of types under the names; of a long table, only both ends."""
    count, names = row_count(table), table.names or []
    if not count:
        ctx.write(f"Empty data.table (0 rows and {len(names)} cols): {','.join(names)}\n")
        return
    rows = np.arange(count) if count <= whole_up_to else np.r_[:ends, count - ends : count]
    tags = ["fctr" if is_factor(c) else _TYPE_TAGS.get(c.type_name, "list") for c in table.data]
    columns = [
        column if isinstance(column, Character) else ctx.call("format", column, justify="none")
        for column in take_rows(table, rows).data
    ]
    cells = np.array([as_character(column).data for column in columns]).T
    labels = [f"{row + 1}:" if numbered else "" for row in rows]
    if len(rows) < count:
        cells = np.insert(cells, ends, "" if numbered else "---", axis=0)
        labels.insert(ends, "---" if numbered else "")
    lines, labels = [[f"<{tag}>" for tag in tags], *cells], ["", *pad_all(labels, "right")]
    if 20 < len(rows) == count:  # the names come again under a table too long to see them
        lines, labels = [*lines, names, lines[0]], [*labels, "", ""]
    ctx.call("print", from_array(np.array(lines, object), labels, names), quote=False, right=True)


def show_validation(ctx: Context, result: Fields) -> None:
    log = result["evaluation_log"]
    ctx.write(f"##### xgb.cv {len(result['folds'])}-folds\n")
    show_data_table(ctx, log, numbered=False)
    if best := Fields(result["early_stop"]).one("best_iteration"):
        ctx.write("Best iteration:\n")
        show_data_table(ctx, take_rows(log, np.array([best - 1])), numbered=False)
