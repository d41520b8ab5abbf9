"""Finding and describing the objects on the search path."""

from rformula.runtime.binding import CallSite, Dots, Interpreter, Unsupported, r_function
from rformula.runtime.conversion import names_in
from rformula.values import (
    Call,
    Character,
    Context,
    Environment,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
)
from rformula.values.text.collation import collate

_ANY = Character.of(["any"])


def _places(interpreter: Interpreter) -> list[tuple[str, RValue]]:
    names = as_character(interpreter.call("search")).to_list()
    return [(name, interpreter.call("as.environment", k)) for k, name in enumerate(names, 1)]


def _of_mode(ctx: Context, names: RValue, env: RValue, mode: str) -> list[str]:
    def exists(name: str) -> bool:
        found = ctx.call("exists", name, envir=env, mode=mode, inherits=False)
        return as_character(found).to_list() == ["TRUE"]

    return [name for name in as_character(names).data if exists(name)]


def _one_text(value: RValue, function: str, name: str) -> str:
    texts = names_in(value, f"is.character({name}) is not TRUE")
    if len(texts) != 1 or as_character(value).is_na()[0]:
        raise UnsupportedError(f"rformula's {function}() needs one string, not NA, for '{name}'")
    return texts[0]


@r_function("find")
def find(interpreter: Interpreter, what: RValue, mode: str = "any") -> Character:
    """The places on the search path that hold an object of this name."""
    wanted = Character.of([_one_text(what, "find", "what")])
    places = _places(interpreter)
    return Character.of([name for name, env in places if _of_mode(interpreter, wanted, env, mode)])


@r_function("apropos", rename={"dot_internals": "dot_internals"})
def apropos(
    interpreter: Interpreter,
    what: RValue,
    where: Unsupported = None,
    ignore_case: bool = True,
    dot_internals: Unsupported = None,
    mode: str = "any",
) -> Character:
    """The names on the search path that match a regular expression."""
    pattern = _one_text(what, "apropos", "what")
    found, options = [], {"ignore.case": ignore_case, "value": True}
    for _, env in _places(interpreter):
        names = interpreter.call("ls", env, **{"all.names": True})
        found += _of_mode(
            interpreter, interpreter.call("grep", pattern, names, **options), env, mode
        )
    return Character.of(collate(found))


@r_function("getFromNamespace")
def get_from_namespace(ctx: Context, site: CallSite, x: str, ns: str) -> RValue:
    return ctx.evaluate(Call.to(":::", Symbol(ns), Symbol(x)), site.env)


@r_function("ls.str")
def list_structures(
    ctx: Context,
    site: CallSite,
    pos: RValue | None = None,
    name: RValue | None = None,
    envir: Environment | None = None,
    all_names: bool = False,
    pattern: str = "",
    mode: Character = _ANY,
) -> RValue:
    """The names in an environment, which print with the structure of each object."""
    place = name or pos
    env = envir or (site.env if place is None else ctx.call("as.environment", place))
    names = ctx.call("ls", env, pattern=pattern, **{"all.names": all_names})
    attributes = {"envir": env, "mode": mode, "class": Character.of(["ls_str"])}
    return Character.of(
        _of_mode(ctx, names, env, _one_text(mode, "ls.str", "mode"))
    ).with_attributes(attributes)


@r_function("lsf.str")
def list_functions(
    ctx: Context,
    site: CallSite,
    pos: RValue | None = None,
    envir: Environment | None = None,
    all_names: bool = False,
    pattern: str = "",
) -> RValue:
    return list_structures(
        ctx, site, pos, None, envir, all_names, pattern, Character.of(["function"])
    )


@r_function("print.ls_str", visibility="invisible", in_dots=("digits",))
def print_structures(
    ctx: Context, x: Character, max_level: int = 1, give_attr: bool = False, *, dots: Dots
) -> RValue:
    if not isinstance(env := x.attr("envir"), Environment):
        raise RError("invalid 'envir' argument")
    options = {"max.level": max_level, "give.attr": give_attr} | dots.named
    if "digits" in options:
        options["digits.d"] = options.pop("digits")
    for name in x.data:
        ctx.write(f"{name} : ")
        ctx.call("str", ctx.call("get", name, envir=env), **options)
    return x
