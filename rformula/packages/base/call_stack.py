"""What a function can ask about its own call."""

from rformula.packages.base.language import formals_of
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.runtime.conversion import choose, completion
from rformula.runtime.frames import Frame
from rformula.runtime.matching import arguments_as_written, matched_call
from rformula.runtime.variables import dots_element, dots_in
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Character,
    Environment,
    Function,
    Integer,
    List,
    Pairlist,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
)
from rformula.values.boxing import box
from rformula.values.environments import DefaultPromise, DotArguments


def _frame_at(interpreter: Interpreter, site: CallSite, which: int) -> Frame | None:
    """Positive numbers count from the outermost call, the others back from the caller's own."""
    frames = interpreter.frames
    if which == 0 and isinstance(site.env, Frame):
        return site.env
    number = which if which > 0 else interpreter.frame_number(site.env) + which
    if not 0 <= number <= len(frames):
        raise RError("not that many frames on the stack")
    return frames[number - 1] if number else None


def _own_frame(interpreter: Interpreter, site: CallSite) -> Frame:
    frame = _frame_at(interpreter, site, 0)
    if frame is None:
        where = "closure" if site.name == "Recall" else "function"
        raise RError(f"'{site.name}' called from outside a {where}")
    return frame


@r_function("sys.call")
def sys_call(interpreter: Interpreter, site: CallSite, which: int = 0) -> RValue:
    frame = _frame_at(interpreter, site, which)
    return frame.site.call if frame else NULL


@r_function("sys.function")
def sys_function(interpreter: Interpreter, site: CallSite, which: int = 0) -> RValue:
    frame = _frame_at(interpreter, site, which)
    return frame.site.function if frame else NULL


@r_function("sys.frame")
def sys_frame(interpreter: Interpreter, site: CallSite, which: int = 0) -> Environment:
    return (_frame_at(interpreter, site, which) if which else None) or interpreter.global_env


@r_function("sys.nframe")
def sys_nframe(interpreter: Interpreter, site: CallSite) -> int:
    return interpreter.frame_number(site.env)


@r_function("sys.parent")
def sys_parent(interpreter: Interpreter, site: CallSite, n: int = 1) -> int:
    return interpreter.frame_number(interpreter.parent_frame(site.env, n))


@r_function("sys.calls")
def sys_calls(interpreter: Interpreter) -> RValue:
    return (
        List.of([frame.site.call for frame in interpreter.frames]) if interpreter.frames else NULL
    )


@r_function("sys.frames")
def sys_frames(interpreter: Interpreter) -> RValue:
    return List.of(interpreter.frames) if interpreter.frames else NULL


@r_function("dynGet")
def dynamic_get(interpreter: Interpreter, x: str, ifnotfound: Promise | None = None) -> RValue:
    """A variable of the nearest call in progress that has it."""
    for frame in reversed(interpreter.frames):
        if (found := frame.get(x)) is not None:
            return found
    if ifnotfound is None:
        raise RError(f"‘{x}’ not found")
    return ifnotfound.force()


@r_function("parent.frame")
def parent_frame(interpreter: Interpreter, site: CallSite, n: int = 1) -> Environment:
    if n < 1:
        raise RError("invalid 'n' value")
    return interpreter.parent_frame(site.env, n)


@r_function("nargs")
def nargs(interpreter: Interpreter, site: CallSite) -> int:
    frame = _frame_at(interpreter, site, 0)
    return len(frame.site.args) if frame else 0


@r_function("match.call")
def match_call(
    interpreter: Interpreter,
    site: CallSite,
    definition: Function | None = None,
    call: Call | None = None,
    expand_dots: bool = True,
) -> Call:
    """The call with every argument under its full name."""
    formals = list(formals_of(definition or _own_frame(interpreter, site).site.function))
    if call is None:
        own = _own_frame(interpreter, site).site
        matched = matched_call(own.call, formals, arguments_as_written(own), own.names)
    else:
        matched = matched_call(call, formals, call.args, call.names)
    extra = [place for place, name in enumerate(matched.names) if name not in formals]
    if expand_dots or not extra:
        return matched
    args, names, dots = list(matched.args), list(matched.names), slice(extra[0], extra[-1] + 1)
    args[dots] = [
        Pairlist.of(args[dots], [n or "" for n in names[dots]] if any(names[dots]) else None)
    ]
    names[dots] = ["..."]
    return Call(matched.function, args, names)


@r_function("match.arg")
def match_arg(
    interpreter: Interpreter,
    site: CallSite,
    arg: Promise,
    choices: RValue | None = None,
    several_ok: bool = False,
) -> RValue:
    """Complete an argument from its choices, by default those of the formal's default."""
    if choices is None:
        frame = _own_frame(interpreter, site)
        default = formals_of(frame.site.function).get(getattr(arg.expr, "name", ""), NULL)
        choices = interpreter.evaluate(default, frame)
    options = as_character(interpreter.call("as.character", choices)).to_list()
    places = [options.index(text) for text in _completed(arg.force(), options, several_ok)]
    return interpreter.call("[", choices, Integer.of([place + 1 for place in places]))


def _completed(given: RValue, options: list[str], several_ok: bool) -> list[str]:
    if several_ok and isinstance(given, Character) and not len(given):
        raise RError("'arg' must be of length >= 1")
    if not several_ok or not isinstance(given, Character):
        return [choose(given, options)]
    chosen = [found for text in given.data if (found := completion(text, options)) is not None]
    return chosen or [choose(Character(given.data[:1]), options)]


def _is_absent(env: Environment, name: str, *, directly: bool) -> bool:
    bound = env.bindings.get(name)
    if isinstance(bound, DotArguments):
        return not bound.args
    if bound is MISSING or type(bound) is DefaultPromise:
        return directly or bound is MISSING
    if isinstance(bound, Promise) and isinstance(bound.expr, Symbol) and isinstance(env, Frame):
        return _is_absent(env.site.env, bound.expr.name, directly=False)
    if bound is None and directly:
        raise RError("'missing' can only be used for arguments")
    return False


@r_function("missing")
def missing(site: CallSite, x: Promise) -> bool:
    if not isinstance(x.expr, Symbol | Character):
        raise RError("invalid use of 'missing'")
    name = as_character(x.expr).data[0] or ""
    if name.startswith("..") and name[2:].isdigit():
        return len(dots_in(site.env)) < int(name[2:])
    return _is_absent(site.env, name, directly=True)


@r_function("on.exit", visibility="invisible")
def on_exit(
    site: CallSite, expr: Promise | None = None, add: bool = False, after: bool = True
) -> None:
    if isinstance(site.env, Frame):
        new, old = (expr.expr,) if expr else (), site.env.on_exit if add else ()
        site.env.on_exit = old + new if after else new + old


@r_function("Recall", visibility="keep")
def recall(interpreter: Interpreter, site: CallSite, dots: LazyDots) -> RValue:
    """Call the running function again."""
    own = _own_frame(interpreter, site).site
    return interpreter.apply(own.function, site.call, dots.values, dots.names, site.env)


@r_function("...length")
def dots_length(site: CallSite) -> int:
    return len(dots_in(site.env))


@r_function("...names")
def dots_names(site: CallSite) -> RValue:
    names = dots_in(site.env).names
    return Character.of([name or "" for name in names]) if any(names) else NULL


@r_function("...elt")
def dots_elt(site: CallSite, n: int) -> RValue:
    return box(dots_element(site.env, n))
