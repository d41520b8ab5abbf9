"""Evaluating a grouped expression for all groups at once, where that cannot change the result.

``sd(x) / sqrt(n())`` qualifies: each summary in it is computed for every group in one pass, and
what remains works element by element. Anything else runs group by group.
"""

import contextlib

from rformula.tidy.lambdas import applied_to
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import Quosure, quosure_of
from rformula.values import (
    Atomic,
    Builtin,
    Call,
    Closure,
    Environment,
    Function,
    Integer,
    Logical,
    RError,
    RValue,
    Symbol,
    Vector,
)
from rformula.values.groups.statistics import GroupedColumn, statistic_name

_ELEMENTWISE = frozenset({
    "(", "+", "-", "*", "/", "^", "%%", "%/%", "==", "!=", "<", "<=", ">", ">=", "&", "|", "!",
    "is.na", "abs", "sqrt", "exp", "log", "log2", "log10", "log1p", "round", "signif", "floor",
    "ceiling", "as.numeric",
})  # fmt: skip


class _NotElementwise(Exception):
    pass


class _Evaluator:
    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        self.grouping = mask.grouping

    def value(self, expr: RValue, env: Environment, per_group: bool) -> Vector:
        """A scalar, or a value for each group, or else for each row."""
        expr, env = quosure_of(expr, env)
        if isinstance(expr, Symbol):
            return self._variable(expr.name, env, per_group)
        if not isinstance(expr, Call):
            return _plain(expr, 1)
        if (
            expr.name == "[["
            and expr.args[0] is Symbol(".data")
            and isinstance(expr.args[1], Atomic)
        ):
            return self._variable(expr.args[1].data[0], Environment(None), per_group)
        function = expr.function
        if isinstance(function, Symbol):
            function = _function_named(function.name, env)
        elif isinstance(function, Call) and function.name == "function":
            function = self.mask.ctx.evaluate(function, env)
        is_across = not isinstance(expr.function, Symbol) and expr.names == (None,)
        if (
            isinstance(function, Closure)
            and is_across
            and (body := applied_to(function, expr.args[0]))
        ):
            return self.value(body, function.env, per_group)
        if not isinstance(function, Builtin):
            raise _NotElementwise
        if function.name in _ELEMENTWISE:
            args = [self.value(arg, env, per_group) for arg in expr.args]
            return _plain(self.mask.ctx.evaluate(Call(function, args, expr.names), env))
        summary = self._summary(function, expr, env)
        return summary if per_group else summary.like(summary.data[self.grouping.codes])

    def _variable(self, name: str, env: Environment, per_group: bool) -> Vector:
        mask = self.mask
        if name not in mask.columns:
            return _plain(env.lookup(name), 1)
        if (name in mask.summaries) != per_group or mask.summaries.get(name) is not None:
            raise _NotElementwise
        mask.used.add(name)
        return _plain(mask.columns[name])

    def _summary(self, function: Builtin, call: Call, env: Environment) -> Vector:
        codes = self.grouping.codes
        if function.name == "n" and not call.args:
            return Integer.of(self.grouping.sizes)
        name = statistic_name(function)
        takes_flag = call.names == (None, "na.rm") and name != "length"
        if name is None or not (call.names == (None,) or takes_flag):
            raise _NotElementwise
        flag = self.value(call.args[1], env, True) if takes_flag else Logical.of([False])
        column = self.value(call.args[0], env, False)
        if not isinstance(flag, Logical) or len(flag) != 1 or len(column) != len(codes):
            raise _NotElementwise
        key = (id(column), bool(flag.is_true()[0]))
        known = self.mask.grouped_columns
        if key not in known:
            known[key] = GroupedColumn(column, codes, self.grouping.sizes, remove_na=key[1])
        return _plain(known[key].statistic(name))


def _plain(value: RValue | None, length: int | None = None) -> Vector:
    if not isinstance(value, Atomic) or value.attributes or length not in (None, len(value)):
        raise _NotElementwise
    return value


def _function_named(name: str, env: Environment) -> RValue:
    found = (scope.get(name) for scope in env.lineage() if name in scope.bindings)
    return next((value for value in found if isinstance(value, Function)), Symbol(name))


def whole_column(mask: Mask, quosure: Quosure, *, per_group: bool) -> Vector | None:
    """The result for each group, or for each row; None if the groups must go one by one."""
    grouping = mask.grouping
    if not grouping.names or grouping.by_row or grouping.size < 2:
        return None
    warned = len(mask.warnings)
    with contextlib.suppress(_NotElementwise, RError), mask.ctx.trapping_errors():
        value = _Evaluator(mask).value(quosure.expr, quosure.env, per_group)
        is_whole = len(value) == (grouping.size if per_group else len(grouping.codes))
        if is_whole and len(mask.warnings) == warned:
            return value
    del mask.warnings[warned:]  # errors and warnings must name their group
    return None
