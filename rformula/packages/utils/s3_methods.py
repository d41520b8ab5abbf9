"""Listing and finding S3 methods."""

from rformula.runtime import registry
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.runtime.conversion import first_of, names_in
from rformula.runtime.dispatch import named_method
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Builtin,
    Character,
    Closure,
    Context,
    Function,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
    to_value,
)
from rformula.values.language import symbols_in
from rformula.values.text.collation import collate

# Functions whose names only look like those of methods.
_NOT_METHODS = frozenset((
    "all.equal", "all.names", "all.vars", "as.data.frame", "boot.array", "boot.ci", "format.pval",
    "is.na.data.frame", "max.col", "plot.new", "plot.window", "qr.coef", "qr.fitted", "qr.Q",
    "qr.qty", "qr.qy", "qr.R", "qr.resid", "qr.solve", "qr.X", "rep.int", "seq.int", "sort.int",
    "sort.list", "t.test", "influence.measures",
))  # fmt: skip


def _name(site: CallSite, argument: Promise) -> str:
    """A string, a variable that holds one, or a bare name."""
    expr = argument.expr
    value = (site.env.lookup(expr.name) or NULL) if isinstance(expr, Symbol) else argument.force()
    if isinstance(value, Function) or (
        isinstance(expr, Symbol) and not isinstance(value, Character)
    ):
        return expr.name if isinstance(expr, Symbol) else deparse_line(expr)
    return first_of(as_character(value), "generic.function") or "NA"


def _is_generic(function: Function | None) -> bool:
    if isinstance(function, Closure):
        return "UseMethod" in symbols_in(function.body, functions=True)
    return isinstance(function, Builtin) and function.dispatch is not None


def _function_names(interpreter: Interpreter) -> set[str]:
    own = {name for name in interpreter.global_env.bindings if "." in name}
    own = {name for name in own if isinstance(interpreter.global_env.get(name), Function)}
    attached = set(as_character(interpreter.call(".packages")).data)
    ours = {name for package in attached for name in registry.packages().get(package, ())}
    return (
        (ours & set(registry.functions()) - _NOT_METHODS)
        | own
        | set(interpreter.registered_methods)
    )


@r_function("methods", ".S3methods")
def methods(
    interpreter: Interpreter,
    site: CallSite,
    generic_function: Promise | None = None,
    class_: Promise | None = None,
) -> RValue:
    """The methods of a generic or for a class: the user's, and those of the attached packages."""
    names = _function_names(interpreter)

    def find(name: str) -> Function | None:
        return interpreter.search_path.find_function(name, site.env)

    if generic_function is not None:
        generic = _name(site, generic_function)
        if find(generic) is None:
            raise RError(f"no function '{generic}' is visible")
        others = tuple(f"{name}." for name in _NOT_METHODS if name.startswith(f"{generic}."))
        found = [n for n in names if n.startswith(f"{generic}.") and not n.startswith(others)]
        shown = found
    elif class_ is not None:
        suffix = "." + _name(site, class_)
        found = [
            n for n in names if n.endswith(suffix) and _is_generic(find(n.removesuffix(suffix)))
        ]
        shown = [name.removesuffix(suffix) for name in found]
    else:
        raise RError("must supply 'generic.function' or 'class'")
    attributes = {"shown": Character.of(collate(shown)), "class": to_value("MethodsFunction")}
    return Character.of(collate(found)).with_attributes(attributes)


@r_function("print.MethodsFunction", visibility="invisible")
def print_methods(ctx: Context, x: RValue) -> RValue:
    if len(x):
        ctx.call("print", x.attr("shown"), quote=False)
    ctx.write(
        "see '?methods' for accessing help and source code\n" if len(x) else "no methods found\n"
    )
    return x


@r_function("getS3method")
def get_s3_method(
    interpreter: Interpreter, site: CallSite, f: RValue, class_: str, optional: bool = False
) -> Function | None:
    if len(names := names_in(f, "is.character(f) is not TRUE")) != 1:
        raise RError("length(f) == 1L is not TRUE")
    generic = names[0]
    method = named_method(interpreter, f"{generic}.{class_}", site.env)
    if method is None and not optional:
        if interpreter.search_path.find_function(generic, site.env) is None:
            raise RError(f"no function '{generic}' could be found")
        raise RError(f"S3 method '{generic}.{class_}' not found")
    return method


@r_function("isS3method")
def is_s3_method(interpreter: Interpreter, site: CallSite, method: RValue) -> bool:
    """Whether the name is that of a method of some generic function."""
    name = names_in(method, "non-character argument", single=True)[0]
    stems = [name[:place] for place, letter in enumerate(name) if letter == "." and place]
    found = (interpreter.search_path.find_function(stem, site.env) for stem in stems)
    exists = named_method(interpreter, name, site.env) is not None
    return exists and name not in _NOT_METHODS and any(map(_is_generic, found))
