"""The magrittr pipes."""

from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.runtime.scopes import evaluation_environment
from rformula.values import MISSING, Call, Closure, Environment, Promise, RValue, Symbol

_DOT = Symbol(".")
_PIPES = ("%>%", "%<>%", "%T>%", "%$%")


def _first_link(pipeline: Call) -> Call:
    left = pipeline.args[0]
    return _first_link(left) if isinstance(left, Call) and left.name in _PIPES else pipeline


def _with_first_link(pipeline: Call, link: Call) -> Call:
    left = pipeline.args[0]
    if not (isinstance(left, Call) and left.name in _PIPES):
        return link
    return Call(pipeline.function, (_with_first_link(left, link), pipeline.args[1]))


def _step(interpreter: Interpreter, site: CallSite, lhs: Promise, rhs: RValue) -> RValue:
    """Evaluate the right side with ``.`` bound, and passed first unless it is an argument."""
    if isinstance(rhs, Call) and rhs.name == "(":
        rhs = interpreter.evaluate(rhs, site.env)
    if not isinstance(rhs, Call) or rhs.name in ("::", ":::", "function"):
        rhs = Call(rhs, [_DOT], position=site.call.position)
    elif rhs.name != "{" and _DOT not in rhs.args:
        rhs = Call(rhs.function, (_DOT, *rhs.args), (None, *rhs.names), position=rhs.position)
    return interpreter.evaluate(rhs, Environment(site.env, {".": lhs}))


@r_function("%>%", "%<>%", visibility="keep")
def pipe(interpreter: Interpreter, site: CallSite, lhs: Promise, rhs: Promise) -> RValue:
    """Pass a value to a call. After %<>%, the end of the pipeline is assigned to its start."""
    pipeline = Call(Symbol(site.name), (lhs.expr, rhs.expr))
    first = _first_link(pipeline)
    start, step = first.args
    if first.name == "%<>%":
        plain = _with_first_link(pipeline, Call.to("%>%", start, step))
        return interpreter.evaluate(Call.to("<-", start, plain), site.env)
    if start is _DOT:  # such a pipeline is a function; the parentheses make its body a plain one
        body = _with_first_link(pipeline, Call(first.function, (Call.to("(", _DOT), step)))
        interpreter.visible = True
        return Closure({".": MISSING}, body, site.env)
    return _step(interpreter, site, lhs, rhs.expr)


@r_function("%T>%")
def tee(interpreter: Interpreter, site: CallSite, lhs: Promise, rhs: Promise) -> RValue:
    """Run the right side for its effect, and pass the left side on."""
    _step(interpreter, site, lhs, rhs.expr)
    return lhs.force()


@r_function("%$%", visibility="keep")
def exposition(interpreter: Interpreter, site: CallSite, lhs: RValue, rhs: Promise) -> RValue:
    """Evaluate the right side among the elements of the left."""
    enclosure = Environment(site.env, {".": lhs})
    return interpreter.evaluate(rhs.expr, evaluation_environment(lhs, enclosure))
