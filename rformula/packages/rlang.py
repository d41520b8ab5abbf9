"""The part of rlang with which functions pass columns on to dplyr's verbs."""

from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.operators import member_name
from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import statements
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import (
    Named,
    capture,
    capture_all,
    capture_formal,
    quosure_of,
    without_quosures,
)
from rformula.values import (
    NULL,
    Character,
    Context,
    Environment,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_list,
)
from rformula.values.frames.tibbles import group_by


def quosure_list(arguments: Named) -> List:
    items = List.of(
        [quosure.as_r() for _, quosure in arguments],
        [name or "" for name, _ in arguments],
    )
    return items.with_attr("class", Character.of(["quosures", "list"]))


def _symbol(value: RValue) -> Symbol:
    value = without_quosures(value)
    if not isinstance(value, Symbol | Character) or len(value) != 1:
        raise RError(f"Can't convert an object of type '{value.type_name}' to a symbol.")
    return Symbol(as_character(value).data[0])


@r_function("sym")
def sym(x: RValue) -> Symbol:
    return _symbol(x)


@r_function("syms")
def syms(x: Vector) -> List:
    return List.of([_symbol(item) for item in as_list(x).data], x.names)


@r_function("quo", "expr")
def quo(ctx: Context, site: CallSite, expr: Promise) -> RValue:
    """The code of an argument; quo() keeps its environment too."""
    captured = capture(ctx, expr)
    return captured.as_r() if site.name == "quo" else captured.expr


@r_function("enquo", "enexpr", "ensym")
def enquo(ctx: Context, site: CallSite, arg: Promise) -> RValue:
    """The code that the caller gave for one of a function's arguments."""
    captured = capture_formal(ctx, _symbol(arg.expr).name, site.env)
    if site.name == "enquo":
        return captured.as_r()
    return _symbol(captured.expr) if site.name == "ensym" else captured.expr


@r_function("quos", "enquos", "vars", "exprs", "enexprs", "ensyms")
def quos(ctx: Context, site: CallSite, dots: LazyDots) -> List:
    """The code of several arguments."""
    captured: Named = []
    for name, promise in dots.items():
        is_formal = isinstance(promise.expr, Symbol) and promise.env is site.env
        if site.name.startswith("en") and is_formal:
            captured.append((name, capture_formal(ctx, _symbol(promise.expr).name, site.env)))
        else:
            captured += capture_all(ctx, [(name, promise)])
    if site.name in ("quos", "enquos", "vars"):
        return quosure_list(captured)
    exprs = [_symbol(x.expr) if site.name == "ensyms" else x.expr for _, x in captured]
    return List.of(exprs, [name or "" for name, _ in captured])


@r_function("as_label", "quo_name", "as_name", "as_string", "quo_text", "expr_text")
def as_label(site: CallSite, x: RValue) -> str:
    """Code as text."""
    quosure = quosure_of(x, site.env)
    if isinstance(quosure.expr, Character) and site.name in (
        "quo_name",
        "as_name",
        "as_string",
    ):
        return _symbol(quosure.expr).name
    return quosure.label if site.name == "as_label" else deparse_line(without_quosures(x))


@r_function("parse_expr")
def parse_expr(x: str) -> RValue:
    exprs = [expr for expr, _ in statements(x, "<text>")]
    if len(exprs) != 1:
        raise RError(f"`x` must contain exactly 1 expression, not {len(exprs)}.")
    return exprs[0]


@r_function("eval_tidy")
def eval_tidy(ctx: Context, site: CallSite, expr: RValue, data: RValue = NULL) -> RValue:
    """Evaluate code or a quosure with the elements of ``data`` as variables."""
    mask = Mask(ctx, as_list(data), group_by(as_list(data), ()))
    return mask.evaluate(quosure_of(expr, site.env))


@r_function(
    "$.rlang_data_pronoun",
    "[[.rlang_data_pronoun",
    "$.rlang_ctxt_pronoun",
    "[[.rlang_ctxt_pronoun",
)
def pronoun_member(site: CallSite, x: Environment, name: Promise) -> RValue:
    label = (site.name.startswith("$") and member_name(name.expr)) or as_character(
        name.force()
    ).data[0]
    found = x.lookup(label)
    if found is None:
        in_data = x.inherits("rlang_data_pronoun")
        raise RError(
            f"Column `{label}` not found in `.data`." if in_data else f"object '{label}' not found"
        )
    return found
