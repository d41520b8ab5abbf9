"""Functions that fold, filter and wrap other functions."""

from typing import Literal

import numpy as np

from rformula.packages.base.language import formals_of
from rformula.packages.base.mapping import ELEMENT, caller, elements
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.syntax.parser import statements
from rformula.values import (
    NULL,
    Call,
    Character,
    Closure,
    Environment,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    as_logical,
)
from rformula.values.attributes import class_of
from rformula.values.boxing import box
from rformula.values.combination import combine
from rformula.values.dispatching import elements_at, given
from rformula.values.language import DOTS, MISSING
from rformula.values.simplification import flattened, listed
from rformula.values.single_values import check_single


@r_function("Reduce")
def reduce(
    interpreter: Interpreter,
    f: Function,
    x: RValue,
    init: Promise | None = None,
    right: bool = False,
    accumulate: bool = False,
    simplify: bool = True,
) -> RValue:
    """Combine the elements two at a time, from the left or from the right."""
    order = -1 if right else 1
    items = elements(interpreter, x)[0][::order]
    if (start := given(init)) is not None:
        items.insert(0, start)
    if not items:
        return NULL
    exprs = [Symbol("init"), Call.to("[[", Symbol("x"), Symbol("i"))]
    run = caller(interpreter, f, exprs[::order], label="f")
    steps = items[:1]
    for item in items[1:]:
        steps.append(run(item, steps[-1]) if right else run(steps[-1], item))
        if not accumulate:
            del steps[0]
    if not accumulate:
        return box(steps[0])
    results = listed(steps[::order])
    if simplify and all(len(item) == 1 for item in results.data):
        return flattened(interpreter, results, recursive=False)  # type: ignore[no-any-return]
    return results


@r_function("Filter")
def filter_(interpreter: Interpreter, f: Function, x: RValue) -> RValue:
    """The elements for which the function is true."""
    answers = listed(list(map(caller(interpreter, f, [ELEMENT]), elements(interpreter, x)[0])))
    flags = as_logical(combine(answers.data.tolist(), recursive=True, use_names=False))
    return elements_at(interpreter, x, np.flatnonzero(flags.is_true()))  # type: ignore[no-any-return]


@r_function("Position", "Find")
def find(
    interpreter: Interpreter,
    site: CallSite,
    f: Function,
    x: RValue,
    right: bool = False,
    nomatch: Promise | None = None,
) -> RValue:
    """The position of the first element for which the function is true, or that element."""
    run = caller(interpreter, f, [ELEMENT], label="f")
    for place, item in list(enumerate(elements(interpreter, x)[0], 1))[:: -1 if right else 1]:
        check_single(flag := as_logical(box(run(item))), "f(x)")
        if flag.data[0]:
            return box(item if site.name == "Find" else place)
    return given(nomatch) or (NULL if site.name == "Find" else Integer.missing())


@r_function("Negate")
def negate(interpreter: Interpreter, f: Function) -> Closure:
    """The function with the opposite answer."""
    env = Environment(interpreter.search_path.base_env)
    env.bindings["f"] = f
    return Closure({"...": MISSING}, Call.to("!", Call.to("f", DOTS)), env)


_VECTORIZED = """{
    .given <- mget(intersect(names(match.call()), .formals), environment())
    if (.has_dots) .given <- c(.given, list(...))
    .varies <- names(.given) %in% .varying
    .fixed <- list(FUN = .function, MoreArgs = .given[!.varies])
    do.call(mapply, c(.fixed, .given[.varies], .options), quote = TRUE)
}"""


@r_function("Vectorize")
def vectorize(
    interpreter: Interpreter,
    FUN: Function,
    vectorize_args: list[str] | None = None,
    SIMPLIFY: RValue | None = None,
    USE_NAMES: bool = True,
) -> RValue:
    """A function that goes through the elements of the named arguments, as mapply does."""
    formals = formals_of(FUN)
    names = [name for name in formals if name != "..."]
    varying = names if vectorize_args is None else vectorize_args
    if not varying or FUN.type_name != "closure":
        return FUN
    if not set(varying) <= set(names):
        raise RError("must specify names of formal arguments for 'vectorize'")
    env = Environment(interpreter.global_env)
    env.bindings |= {
        ".function": FUN,
        ".formals": Character.of(names),
        ".has_dots": box("..." in formals),
        ".varying": Character.of(varying),
        ".options": List.named({"SIMPLIFY": SIMPLIFY or box(True), "USE.NAMES": box(USE_NAMES)}),
    }
    return Closure(formals, next(iter(statements(_VECTORIZED, "Vectorize")))[0], env)


@r_function("rapply")
def rapply(
    interpreter: Interpreter,
    object: RValue,
    f: Function,
    classes: list[str] | None = None,
    deflt: RValue = NULL,
    how: Literal["unlist", "replace", "list"] = "unlist",
    *,
    dots: LazyDots,
) -> RValue:
    """Call the function on each leaf of a nested list that has one of the classes."""
    if not isinstance(object, List):
        raise RError("'object' must be a list or expression")
    run = caller(interpreter, f, [Symbol("X")], dots, label="f")
    wanted = None if classes is None or "ANY" in classes else set(classes)

    def visit(node: RValue) -> RValue:
        if isinstance(node, List):
            items = List.of([visit(item) for item in node.data], node.names)
            return items.with_attributes(node.attributes) if how == "replace" else items
        if node is NULL:
            return node if how == "replace" else List.of([])
        if wanted is None or wanted & set(class_of(node)):
            return box(run(node))
        return node if how == "replace" else deflt

    result = visit(object)
    return interpreter.call("unlist", result) if how == "unlist" else result
