"""The stepwise search: take the best single change until no change lowers the AIC."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from rformula.formula.language import DOT, make_formula
from rformula.formula.terms import Terms, update_formula
from rformula.models.linear.anova_table import AnovaTable, with_na_first
from rformula.models.linear.fit import LinearFit, Scoring
from rformula.models.step.scope import addable, droppable
from rformula.models.step.shortcut import Provisional, without_term
from rformula.models.step.single_terms import additions, deletions, refitted_columns
from rformula.syntax.deparser import deparse
from rformula.values import Call, Character, Context, Double, RError, RValue
from rformula.values.frames import make_frame
from rformula.values.text.number_text import number_text


class Change(NamedTuple):
    sign: str
    terms: Terms
    place: int

    @property
    def label(self) -> str:
        return f"{self.sign} {self.terms.labels[self.place]}"

    def applied_to(self, formula: Call) -> Call:
        every = self.terms.terms
        if self.sign == "-":
            others = every[: self.place] + every[self.place + 1 :]
            return replace(self.terms, terms=others).simplified()
        term = self.terms.term_expression(every[self.place])
        return update_formula(formula, make_formula(None, Call.to("+", DOT, term), None))


class Visit(NamedTuple):
    change: str
    residual_df: int
    deviance: float
    aic: float


@dataclass(frozen=True)
class Search:
    ctx: Context
    refit: Callable[[LinearFit, Call], LinearFit]
    """Gives the same kind of fit on another formula."""
    data: Callable[[], RValue | None]
    """Gives the data in which the variables of new terms are found."""
    lower: Terms | None
    upper: Terms | None
    backward: bool
    forward: bool
    scoring: Scoring
    trace: bool
    name: str = "step"
    headings: Mapping[str, str] = field(default_factory=dict)
    """Other headings for columns of the traced tables."""
    refits: bool = False
    """Whether each candidate is a whole new fit, as when MASS estimates theta again."""

    def run(self, start: LinearFit, steps: int) -> LinearFit:
        fit, visits = start, [self._visit(start, "")]
        if not math.isfinite(aic := visits[0].aic) and aic != math.inf:
            problem = "-infinity" if aic < 0 else "not defined"
            raise RError(f"AIC is {problem} for this model, so '{self.name}' cannot proceed")
        self._announce("Start:", fit, aic)
        for _ in range(steps):
            change = self._best_change(fit)
            if change is None:
                break
            formula = change.applied_to(fit.terms.formula)
            # The first step is a real fit, since the data may have changed after the start was.
            is_short = change.sign == "-" and fit is not start
            shortened = without_term(fit, change.place, formula) if is_short else None
            fit = shortened or self.refit(fit, formula)
            if fit.observations != start.observations:
                raise RError(
                    "number of rows in use has changed: remove missing values?",
                    hint=f"The step '{change.label}' went from {start.observations} rows to "
                    f"{fit.observations}. Fit the first model to na.omit(data).",
                )
            visit = self._visit(fit, change.label)
            self._announce("\nStep:", fit, visit.aic)
            if visit.aic >= visits[-1].aic + 1e-7:
                break
            visits.append(visit)
        if isinstance(fit, Provisional):
            fit = self.refit(fit, fit.terms.formula)
        return replace(fit, path=self._path(visits, start, fit))

    def _visit(self, fit: LinearFit, change: str) -> Visit:
        aic = fit.extract_aic(self.scoring.scale, self.scoring.k)
        return Visit(change, fit.observations - fit.equivalent_df, fit.deviance, aic)

    def _announce(self, word: str, fit: LinearFit, aic: float) -> None:
        if self.trace:
            shown = number_text(round(aic, 2), int(self.ctx.option("digits")))
            formula = "\n".join(formula_lines(fit.terms))
            self.ctx.write(f"{word}  AIC={shown}\n{formula}\n\n")

    def _table(self, fit: LinearFit, changes: list[Change]) -> AnovaTable:
        """The changes all go one way."""
        (sign, terms, _), places = changes[0], [change.place for change in changes]
        if self.refits:
            fits = [fit, *(self.refit(fit, x.applied_to(fit.terms.formula)) for x in changes)]
            sizes, aic = np.array([(x.rank, self._visit(x, "").aic) for x in fits]).T
            return AnovaTable(None, refitted_columns(sizes, aic, self.scoring))
        if sign == "-":
            return deletions(self.ctx, fit, places, self.scoring)
        return additions(self.ctx, fit, terms, places, self.data(), self.scoring)

    def _best_change(self, fit: LinearFit) -> Change | None:
        leaving = droppable(fit.terms, self.lower)
        entering = addable(fit.terms, self.upper) if self.upper and self.upper.terms else []
        changes: list[Change] = []
        tables: list[AnovaTable] = []
        if self.backward and leaving:
            changes += [Change("-", fit.terms, place) for place in leaving]
            tables.append(self._table(fit, changes))
            if len(idle := np.flatnonzero(tables[0].columns["Df"][1:] == 0)):
                return changes[int(idle[-1])]
        if self.forward and entering and self.upper:
            changes += [Change("+", self.upper, place) for place in entering]
            tables.append(self._table(fit, changes[-len(entering) :]))
        if not tables:
            return None
        columns = dict(tables[0].columns)
        for table in tables[1:]:
            columns = {
                name: np.append(own, table.columns[name][1:]) for name, own in columns.items()
            }
        order = np.argsort(columns["Cp" if "Cp" in columns else "AIC"], kind="stable")
        order = order[columns["Df"][order] != 0]
        if self.trace:
            rows = ["<none>", *(change.label for change in changes)]
            self.ctx.call(
                "print", AnovaTable(rows, columns).renamed(self.headings).take(order).as_r()
            )
        return changes[int(order[0]) - 1] if order[0] else None

    def _path(self, visits: list[Visit], start: LinearFit, end: LinearFit) -> RValue:
        changes, residual_df, deviances, aics = zip(*visits, strict=True)
        columns = {
            "Step": Character.of(changes).with_attr("class", Character.of(["AsIs"])),
            "Df": Double(with_na_first(np.diff(residual_df))),
            "Deviance": Double(with_na_first(np.abs(np.diff(deviances)))),
            "Resid. Df": Double.of(residual_df),
            "Resid. Dev": Double.of(deviances),
            "Cp" if self.scoring.scale > 0 and end.spec.learner == "lm" else "AIC": Double.of(aics),
        }
        heading = [
            "Stepwise Model Path \nAnalysis of Deviance Table",
            "\nInitial Model:",
            *formula_lines(start.terms),
            "\nFinal Model:",
            *formula_lines(end.terms),
            "\n",
        ]
        return make_frame(columns).with_attr("heading", Character.of(heading))


def formula_lines(terms: Terms) -> list[str]:
    return deparse(terms.formula.with_attributes(None))
