"""The part of rlang with which functions pass columns on to dplyr's verbs."""

from rformula.packages.base.frame_indexing import field_name
from rformula.packages.dplyr.arguments import strings_of
from rformula.runtime.binding import CallSite, LazyDots, Unread, r_function
from rformula.syntax.deparser import deparse
from rformula.syntax.parser import statements
from rformula.tidy.mask import Mask
from rformula.tidy.messages import described
from rformula.tidy.quosures import (
    Named,
    capture,
    capture_all,
    capture_formal,
    evaluate_all,
    is_quosure,
    quosure_of,
    without_quosures,
)
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Environment,
    Function,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_list,
)
from rformula.values.frames.tibbles import group_by


def _symbol(value: RValue) -> Symbol:
    value = without_quosures(value)
    if (
        not isinstance(value, Symbol | Character)
        or len(value) != 1
        or as_character(value).is_na()[0]
    ):
        kind = value.missing(2) if isinstance(value, Atomic) else value
        raise RError(f"Can't convert {described(kind)} to a symbol.")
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


@r_function(
    "quos",
    "enquos",
    "vars",
    "exprs",
    "enexprs",
    "ensyms",
    snake_case=True,
    lacks=[".ignore_empty", ".ignore_null", ".unquote_names", ".homonyms", ".check_assign"],
)
def quos(ctx: Context, site: CallSite, dots: LazyDots, _named: bool | None = False) -> List:
    """The code of several arguments; with ``.named`` each is at least named after its code."""
    captured: Named = []
    for name, promise in dots.items():
        is_formal = isinstance(promise.expr, Symbol) and promise.env is site.env
        if site.name.startswith("en") and is_formal:
            captured.append((name, capture_formal(ctx, _symbol(promise.expr).name, site.env)))
        else:
            captured += capture_all(ctx, [(name, promise)])
    names = [name or (x.label if _named else "") for name, x in captured]
    titles = None if _named is None and not any(names) else names
    if site.name in ("quos", "enquos", "vars"):
        quosures = List.of([x.as_r() for _, x in captured], titles)
        return quosures.with_attr("class", Character.of(["quosures", "list"]))
    return List.of(
        [_symbol(x.expr) if site.name == "ensyms" else x.expr for _, x in captured], titles
    )


@r_function("print.quosure", "print.quosures", visibility="invisible")
def print_quosure(ctx: Context, site: CallSite, x: RValue, _: Unread) -> RValue:
    if isinstance(x, List):
        ctx.write("<list_of<quosure>>\n\n")
        ctx.call("print", x.with_attr("class", None))
        return x
    expr, env = quosure_of(x, site.env)
    address = as_character(ctx.call("format", env)).data[0].removeprefix("<environment: ")[:-1]
    place = "global" if env is ctx.global_env else address
    ctx.write(f"<quosure>\nexpr: ^{expr_text(expr)}\nenv:  {place}\n")
    return x


@r_function("as_label", "as_name", "as_string")
def as_label(site: CallSite, x: RValue) -> str:
    """Code as text."""
    return quosure_of(x, site.env).label if site.name == "as_label" else _symbol(x).name


@r_function("quo_name", "quo_text")
def quo_text(site: CallSite, quo: RValue) -> str:
    expr = without_quosures(quo)
    is_name = isinstance(expr, Character | Symbol) and site.name == "quo_name"
    return _symbol(expr).name if is_name else expr_text(expr)


@r_function("expr_text")
def expr_text(expr: RValue) -> str:
    return "\n".join(deparse(without_quosures(expr), backtick=True))


@r_function("quo_get_expr", "quo_is_null")
def quo_get_expr(site: CallSite, quo: RValue) -> RValue | bool:
    if not is_quosure(quo):
        raise RError("`quo` must be a quosure")
    expr = quosure_of(quo, site.env).expr
    return expr is NULL if site.name == "quo_is_null" else expr


@r_function("list2")
def list2(ctx: Context, dots: LazyDots) -> List:
    """As list(), with ``!!!`` and ``:=``."""
    pairs = evaluate_all(ctx, dots.items())
    names = [name or "" for name, _ in pairs]
    return List.of([value for _, value in pairs], names if any(names) else None)


@r_function("exec", snake_case=True, lacks=[".env"], visibility="keep")
def exec_(ctx: Context, _fn: Function, dots: LazyDots) -> RValue:
    return ctx.call("do.call", _fn, list2(ctx, dots), quote=True)


@r_function("parse_exprs")
def parse_exprs(x: RValue) -> List:
    if x.inherits("connection"):
        raise UnsupportedError("rformula's parse_expr() takes text, not a connection")
    return List.of(
        [expr for text in strings_of(x, "x") for expr, _ in statements(text or "NA", "<text>")]
    )


@r_function("parse_expr")
def parse_expr(x: RValue) -> RValue:
    exprs = parse_exprs(x)
    if len(exprs) != 1:
        raise RError(f"`x` must contain exactly 1 expression, not {len(exprs)}.")
    return exprs.element(0)


@r_function("eval_tidy")
def eval_tidy(ctx: Context, site: CallSite, expr: RValue, data: RValue = NULL) -> RValue:
    """Evaluate code or a quosure with the elements of ``data`` as variables."""
    mask = Mask(ctx, as_list(data), group_by(as_list(data), ()))
    return mask.evaluate(quosure_of(expr, site.env))


@r_function(
    "$.rlang_data_pronoun", "[[.rlang_data_pronoun", "$.rlang_ctxt_pronoun", "[[.rlang_ctxt_pronoun"
)
def pronoun_member(site: CallSite, x: Environment, name: Promise) -> RValue:
    label = field_name(name) if site.name.startswith("$") else _symbol(name.force()).name
    found = x.lookup(label)
    if found is None:
        in_data = x.inherits("rlang_data_pronoun")
        raise RError(
            f"Column `{label}` not found in `.data`." if in_data else f"object '{label}' not found"
        )
    return found
