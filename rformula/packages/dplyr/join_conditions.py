"""``join_by``, and reading the conditions back from a join's ``by``."""

from rformula.runtime.binding import LazyDots, Unread, r_function
from rformula.syntax.deparser import deparse_line
from rformula.syntax.literals import backticked
from rformula.tidy.inequalities import COMPARISONS, Inequality
from rformula.tidy.joining import Keys
from rformula.tidy.messages import listed, must_be, tidy_error
from rformula.tidy.quosures import capture_all, without_quosures
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    List,
    RError,
    RValue,
    Symbol,
    as_character,
    as_list,
)
from rformula.values.frames import column_names
from rformula.values.frames.construction import repeated_labels

_MIRRORED = str.maketrans("<>", "><")
_RANGE_HELPERS = {"between": 3, "within": 4, "overlaps": 4}


def _table_of(expr: RValue) -> str | None:
    """Which table ``x$name`` or ``y$name`` points to."""
    is_prefixed = isinstance(expr, Call) and expr.name == "$"
    owner = expr.args[0] if isinstance(expr, Call) and is_prefixed else None
    return owner.name if isinstance(owner, Symbol) and owner.name in ("x", "y") else None


def _key_name(expr: RValue) -> str:
    if isinstance(expr, Call) and _table_of(expr):
        expr = expr.args[1]
    if not isinstance(expr, Symbol | Character):
        raise RError("`join_by()` expressions can't contain computed columns.")
    return str(as_character(expr).data[0])


def _condition(left: RValue, operator: str, right: RValue) -> Inequality:
    if _table_of(left) == "y":
        left, operator, right = right, operator.translate(_MIRRORED), left
    return Inequality(_key_name(left), operator, _key_name(right), False)


def _range_conditions(call: Call) -> list[Inequality]:
    bounds = call.argument("bounds")
    columns = call.args[: len(call.args) - (bounds is not None)]
    if len(columns) != _RANGE_HELPERS[call.name or ""] or any(call.names[: len(columns)]):
        raise RError(f"`{call.name}()` takes {_RANGE_HELPERS[call.name or '']} unnamed columns.")
    ends = "[]" if bounds is None else bounds.data[0] if isinstance(bounds, Character) else None
    if ends not in ("[]", "[)", "(]", "()"):
        raise RError('`bounds` must be one of "[]", "[)", "(]", or "()".')
    low, high, lower, upper = columns[0], columns[-3], columns[-2], columns[-1]
    if call.name == "overlaps":
        closed = "=" * (ends == "[]")
        return [_condition(low, "<" + closed, upper), _condition(high, ">" + closed, lower)]
    return [
        _condition(low, ">" + "=" * (ends[0] == "["), lower),
        _condition(high, "<" + "=" * (ends[1] == "]"), upper),
    ]


def _conditions(expr: RValue) -> list[Inequality]:
    if not isinstance(expr, Call):
        return [_condition(expr, "==", expr)]
    if expr.name in ("==", *COMPARISONS) and len(expr.args) == 2:
        return [_condition(expr.args[0], expr.name or "", expr.args[1])]
    if expr.name in _RANGE_HELPERS:
        return _range_conditions(expr)
    if expr.name == "closest" and len(expr.args) == 1:
        inner = _conditions(expr.args[0])
        if len(inner) == 1 and inner[0].operator != "==":
            return [inner[0]._replace(closest=True)]
    raise RError(
        "Expressions must use one of: `==`, `>=`, `>`, `<=`, `<`, `closest()`, `between()`, "
        "`overlaps()`, or `within()`."
    )


@r_function("join_by")
def join_by(ctx: Context, dots: LazyDots) -> List:
    """The conditions of a join: names, comparisons, closest(), between(), within(), overlaps()."""
    found: list[Inequality] = []
    arguments = capture_all(ctx, dots.items())
    for name, (expr, _) in arguments:
        if name:
            raise RError("Can't name join expressions.", hint="Did you use `=` instead of `==`?")
        found += _conditions(without_quosures(expr))
    if not found:
        raise RError("Must supply at least one expression.", hint="cross_join() pairs all rows.")
    fields = {
        "condition": [x.operator for x in found],
        "filter": [
            ("max" if x.operator[0] == ">" else "min") if x.closest else "none" for x in found
        ],
        "x": [x.left for x in found],
        "y": [x.right for x in found],
    }
    exprs = List.of([without_quosures(expr) for _, (expr, _) in arguments])
    parts = {name: Character.of(x) for name, x in fields.items()}
    return List.named({"exprs": exprs, **parts}, ["dplyr_join_by"])


@r_function("print.dplyr_join_by", visibility="invisible")
def print_join_by(ctx: Context, x: List, _: Unread) -> None:
    exprs = as_list(x.get("exprs") or NULL).data
    ctx.write("Join By:\n" + "".join(f"- {deparse_line(expr)}\n" for expr in exprs))


def join_conditions(ctx: Context, x: List, y: List, by: RValue) -> tuple[Keys, list[Inequality]]:
    """The keys that must be equal, and the other conditions."""
    if isinstance(by, List):
        left, operators, right, filters = (
            as_character(by.get(name) or NULL).to_list()
            for name in ("x", "condition", "y", "filter")
        )
        if len(left) != len(right) or by.get("x") is None:
            raise RError("`by` must name as many columns of `x` as of `y`.")
        if not by.inherits("dplyr_join_by"):
            return Keys(left, right), []
        if not {"==", *COMPARISONS}.issuperset(operators):
            raise RError("`by` is not a valid result of `join_by()`.")
        found = list(map(Inequality, left, operators, right, [x != "none" for x in filters]))
        equal = [test for test in found if test.operator == "=="]
        keys = Keys([test.left for test in equal], [test.right for test in equal])
        tests = [test for test in found if test.operator != "=="]
        for test in tests:
            if test.left in keys.left or test.right in keys.right:
                side, name = ("x", test.left) if test.left in keys.left else ("y", test.right)
                raise RError(f"Join columns in `{side}` must be unique.\n✖ Problem with `{name}`.")
        return keys, tests
    if isinstance(by, Character):
        right = by.to_list()
        left = [a or b for a, b in zip(by.names or right, right, strict=True)]
        for side, names in (("x", left), ("y", right)):
            if repeated := repeated_labels(Character.of(names)):
                problem = f"✖ Problem with {listed(repeated, '`')}."
                raise tidy_error(f"Join columns in `{side}` must be unique.", problem)
        return Keys(left, right), []
    if by is not NULL:
        raise must_be("by", "a (named) character vector, list, `join_by()` result, or NULL", by)
    shared = [name for name in column_names(x) if name in column_names(y)]
    if not shared:
        raise tidy_error(
            "`by` must be supplied when `x` and `y` have no common variables.",
            "ℹ Use `cross_join()` to perform a cross-join.",
        )
    ctx.message(f"Joining with `by = join_by({', '.join(map(backticked, shared))})`")
    return Keys(shared, shared), []
