"""Running code: eval and its kin, do.call, switch, and the keywords as functions."""

from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.calls import run_on_exit
from rformula.runtime.conversion import names_in
from rformula.runtime.frames import Frame, Return
from rformula.runtime.registry import find_builtin
from rformula.runtime.scopes import evaluation_environment
from rformula.syntax.deparser import deparse
from rformula.syntax.parser import statements
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Call,
    Character,
    Double,
    Environment,
    Expression,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
    as_integer,
    as_logical,
    to_value,
)
from rformula.values.boxing import box
from rformula.values.environments import quoted
from rformula.values.identity import identical


def _evaluate(interpreter: Interpreter, expr: RValue, env: Environment) -> RValue:
    """``return`` inside leaves only this evaluation."""
    value: RValue = NULL
    interpreter.visible = True
    try:
        for part in expr.data if isinstance(expr, Expression) else [expr]:
            value = interpreter.evaluate(part, env)
    except Return as jump:
        if jump.env is not env:
            raise
        return box(jump.value)
    return value


@r_function("eval", visibility="keep")
def eval_(
    interpreter: Interpreter,
    site: CallSite,
    expr: RValue,
    envir: RValue = MISSING,
    enclos: RValue = MISSING,
) -> RValue:
    if isinstance(envir, Integer | Double):
        if len(envir) != 1:
            raise RError("numeric 'envir' arg not of length one")
        envir = interpreter.evaluate(Call.to("sys.frame", envir), site.env)
    enclosure = {MISSING: site.env, NULL: interpreter.search_path.base_env}.get(enclos, enclos)
    if not isinstance(enclosure, Environment):
        raise RError(f"invalid 'enclos' argument of type '{enclos.type_name}'")
    env = site.env if envir is MISSING else evaluation_environment(envir, enclosure)
    return _evaluate(interpreter, expr, env)


@r_function("evalq", visibility="keep")
def evalq(
    interpreter: Interpreter,
    site: CallSite,
    expr: Promise,
    envir: RValue = MISSING,
    enclos: RValue = MISSING,
) -> RValue:
    return eval_(interpreter, site, expr.expr, envir, enclos)


@r_function("eval.parent", visibility="keep")
def eval_parent(interpreter: Interpreter, site: CallSite, expr: RValue, n: int = 1) -> RValue:
    return _evaluate(interpreter, expr, interpreter.parent_frame(site.env, n))


@r_function("local", visibility="keep")
def local(
    interpreter: Interpreter, site: CallSite, expr: Promise, envir: RValue | None = None
) -> RValue:
    if envir is not None:
        return eval_(interpreter, site, expr.expr, envir)
    frame = Frame(site.env)
    frame.site, frame.on_exit = site, ()
    try:
        return _evaluate(interpreter, expr.expr, frame)
    finally:
        run_on_exit(interpreter, frame)


@r_function("source", visibility="invisible")
def source(
    interpreter: Interpreter,
    site: CallSite,
    file: RValue,
    local: RValue = NULL,
    echo: bool = False,
    print_eval: bool = False,
    exprs: Unsupported = None,
    spaced: Unsupported = None,
    verbose: bool = False,
    prompt_echo: Unsupported = None,
    max_deparse_length: Unsupported = None,
    width_cutoff: Unsupported = None,
    deparseCtrl: Unsupported = None,
    chdir: bool = False,
    catch_aborts: Unsupported = None,
    encoding: str = "UTF-8",
) -> RValue:
    """Run the R code in a file."""
    for flag, is_set in {"echo": echo, "verbose": verbose, "chdir": chdir}.items():
        if is_set:
            raise unsupported_argument("source", flag, "TRUE")
    if isinstance(local, Environment):
        env = local
    else:
        env = site.env if as_logical(local).to_list() == [True] else interpreter.global_env
    name = file.data[0] if isinstance(file, Character) and len(file) else "<connection>"
    if isinstance(file, Character) and encoding not in ("UTF-8", "unknown"):
        file = interpreter.call("file", file, encoding=encoding)
    lines = as_character(interpreter.call("readLines", file, warn=False)).to_list()
    value: RValue = NULL
    outer_position = interpreter.statement_position
    for expr, position in list(statements("\n".join(lines), name)):
        interpreter.statement_position = position
        value = _evaluate(interpreter, expr, env)
        if print_eval and interpreter.visible:
            interpreter.print_value(value, env)
    interpreter.statement_position = outer_position
    return to_value({"value": value, "visible": interpreter.visible})


@r_function("do.call", visibility="keep")
def do_call(
    interpreter: Interpreter,
    site: CallSite,
    what: RValue,
    args: RValue,
    quote: bool = False,
    envir: Environment | None = None,
) -> RValue:
    """Call a function on a list of arguments."""
    if not isinstance(args, List):
        raise RError("second argument must be a list")
    if isinstance(what, Character) and len(what) == 1:
        what = interpreter.call("as.name", what)
    elif not isinstance(what, Function):
        raise RError("'what' must be a function or character string")
    values = map(quoted, args.data) if quote else args.data
    return interpreter.evaluate(Call(what, values, args.names), envir or site.env)


@r_function("forceAndCall", visibility="keep")
def force_and_call(
    interpreter: Interpreter, site: CallSite, n: int, FUN: Function, dots: LazyDots
) -> RValue:
    for promise in dots.values[:n]:
        promise.force()
    call = Call(Symbol("FUN"), [promise.expr for promise in dots], dots.names)
    return interpreter.apply(FUN, call, dots.values, dots.names, site.env)


@r_function("switch", visibility="keep")
def switch(interpreter: Interpreter, site: CallSite, EXPR: RValue, dots: LazyDots) -> RValue:
    if not isinstance(EXPR, Atomic) or len(EXPR) != 1:
        raise RError("EXPR must be a length 1 vector")
    if not len(dots):
        interpreter.warn("'switch' with no alternatives")
    if isinstance(EXPR, Character):
        wanted = "NA" if EXPR.data[0] is None else EXPR.data[0]
        if wanted in dots.names:  # an empty alternative falls through to the next
            following = dots.values[dots.names.index(wanted) :]
            chosen = [promise for promise in following if promise.expr is not MISSING]
        else:
            chosen = dots.unnamed
            if len(chosen) > 1:
                raise RError("duplicate 'switch' defaults")
    else:
        if EXPR.inherits("factor"):
            interpreter.warn(
                'EXPR is a "factor", treated as integer.\n'
                " Consider using 'switch(as.character( * ), ...)' instead."
            )
        place = as_integer(EXPR).to_list()[0] or 0
        chosen = dots.values[place - 1 : place] if place > 0 else []
        if chosen and chosen[0].expr is MISSING:
            raise RError("empty alternative in numeric switch")
    interpreter.visible = bool(chosen)
    return chosen[0].force() if chosen else NULL


@r_function(
    "{", "(", "if", "for", "while", "repeat", "break", "next", "return", "function", "&&", "||",
    "<-", "=", "<<-", visibility="keep",
)  # fmt: skip
def keyword(interpreter: Interpreter, site: CallSite, dots: LazyDots) -> RValue:
    """Reached only when a keyword is called as a function, as in sapply(x, `(`)."""
    is_own = [promise.value is None and promise.env is site.env for promise in dots]
    exprs = [p.expr if own else quoted(p.force()) for p, own in zip(dots, is_own, strict=True)]
    code = interpreter.compiler.compile_keyword(Call(Symbol(site.name), exprs))
    if code is None:
        raise RError(f"wrong number or kind of arguments to '{site.name}'")
    return box(code(site.env))


@r_function("invisible", visibility="invisible")
def invisible(x: RValue = NULL) -> RValue:
    return x


@r_function("identity", "force", visibility="keep")
def identity(interpreter: Interpreter, x: Promise) -> RValue:
    interpreter.visible = True
    return x.force()


@r_function("withVisible")
def with_visible(interpreter: Interpreter, x: Promise) -> dict[str, object]:
    return {"value": identity(interpreter, x), "visible": interpreter.visible}


@r_function("match.fun")
def match_fun(FUN: Function) -> Function:
    return FUN


@r_function(".Primitive")
def primitive(name: RValue) -> Function:
    found = find_builtin("base::" + names_in(name, "string argument required", single=True)[0])
    if found is None or found.type_name == "closure":
        raise RError("no such primitive function")
    return found


@r_function("identical")
def identical_(x: RValue, y: RValue) -> bool:
    return identical(x, y)


@r_function("stopifnot", visibility="invisible", lacks=("exprObject", "local"))
def stopifnot(
    interpreter: Interpreter, site: CallSite, dots: LazyDots, exprs: Promise | None = None
) -> None:
    claims = dots.items()
    if exprs is not None:
        block = exprs.expr
        parts = block.args if isinstance(block, Call) and block.name == "{" else [block]
        claims += [(None, interpreter.promise(part, site.env)) for part in parts]
    for name, promise in claims:
        expr, value = promise.expr, promise.force()
        if value.type_name == "logical" and as_logical(value).is_true().all():
            continue
        lines = deparse(expr)
        text = lines[0] + " ..." * (len(lines) > 1)
        if isinstance(expr, Call) and expr.name == "all.equal" and isinstance(value, Character):
            left, right = (deparse(arg)[0] for arg in expr.args[:2])
            problem = "\n  ".join([f"{left} and {right} are not equal:", *value.data])
        else:
            many = value is NULL or (value.type_name == "logical" and len(value) > 1)
            problem = f"{text} are not all TRUE" if many else f"{text} is not TRUE"
        raise RError(
            name or problem, call=site.env.site.call if isinstance(site.env, Frame) else NULL
        )
