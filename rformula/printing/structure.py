"""``str``: an outline of any value, a line for each part and each attribute."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from rformula.printing.printer import check_depth, environment_label
from rformula.printing.structure_vectors import StructureOptions, cut_short, vector_summary
from rformula.printing.text import pad_all
from rformula.syntax.deparser import deparse, deparse_line
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Call,
    Closure,
    Context,
    Environment,
    Expression,
    Function,
    List,
    Pairlist,
    RValue,
    Symbol,
)
from rformula.values.attributes import get_attribute
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, row_count
from rformula.values.slots import S4Object
from rformula.values.text.number_text import counted


def show_structure(
    ctx: Context,
    value: RValue,
    options: StructureOptions,
    *,
    bullet: str = "$ ",
    headless: bool = False,
) -> None:
    """``bullet`` starts each element of a list; ``headless`` leaves out "List of"."""
    implied: set[str] = set()
    if isinstance(value, List) and not isinstance(value, Expression):
        implied = {"names", *(("row.names", "class") if is_frame(value) else ())}
        if not headless or not len(value):
            ctx.write(_list_heading(value) + "\n")
        show_elements(ctx, value, options, bullet)
    elif isinstance(value, Atomic):
        implied = {
            "dim",
            "class",
            *("levels",) * is_factor(value),
            *("tsp",) * value.inherits("ts"),
        }
        ctx.write(vector_summary(ctx, value, options) + "\n")
    elif isinstance(value, Function):
        ctx.write(_signature(ctx, value) + "\n")
    elif isinstance(value, S4Object):
        implied, slots = set(value.attributes or ()), value.slot_names
        origin = (value.attr("class") or NULL).attr("package")
        package = origin.data[0] if isinstance(origin, Atomic) else ".GlobalEnv"
        title = f"Formal class '{value.classes[0]}' [package \"{package}\"]"
        ctx.write(f"{title} with {counted(len(slots), 'slot')}\n")
        inner = replace(options, indent=options.indent + " ..")
        show_elements(ctx, List.of(map(value.slot, slots), slots), inner, "@ ")
    else:
        implied = {"class", "names"}
        if value.is_object:
            label = "Class" if len(value.classes) == 1 else "Classes"
            ctx.write(label + " '" + "', '".join(value.classes) + "' ")
            options = replace(options, indent=options.indent + " ..")
        ctx.write(_language_line(value, options) + "\n")
    show_attributes(ctx, value, options, implied)


def _list_heading(items: List) -> str:
    if not len(items):
        return " list()" if items.names is None else " Named list()"
    return f"{'Dotted pair list' if isinstance(items, Pairlist) else 'List'} of {len(items)}"


def frame_heading(frame: List) -> str:
    others = ", ".join(f"‘{name}’" for name in frame.classes if name != "data.frame")
    size = f"{row_count(frame)} obs. of  {counted(len(frame), 'variable')}{':' * bool(len(frame))}"
    return (f"Classes {others} and " if others else "") + f"'data.frame':\t{size}"


def show_elements(ctx: Context, items: List, options: StructureOptions, bullet: str = "$ ") -> None:
    if options.max_level is not None and options.nest_lev >= options.max_level:
        return
    names = pad_all(["NA" if name is None else name for name in items.names or [""] * len(items)])
    for place, name in enumerate(names[: options.list_len]):
        ctx.write(f"{options.indent}{bullet}{name}:")
        _show_part(ctx, items.element(place), options)
    if len(items) > options.list_len:
        ctx.write(f"{options.indent} [list output truncated]\n")


def show_attributes(
    ctx: Context, value: RValue, options: StructureOptions, implied: Collection[str]
) -> None:
    for name in value.attributes or () if options.give_attr else ():
        if name not in implied:
            ctx.write(f'{options.indent}- attr(*, "{name}")=')
            part = get_attribute(value, name)
            _show_part(ctx, part, replace(options, give_length=options.give_head))


def _show_part(ctx: Context, part: RValue, outer: StructureOptions) -> None:
    options = replace(
        outer, vec_len=outer.count, nest_lev=outer.nest_lev + 1, indent=outer.indent + " .."
    )
    check_depth(options.nest_lev)
    if part.is_object and ctx.find_method("str", part):
        ctx.call("str", part, **_arguments(options))
    else:
        show_structure(ctx, part, options)


def _arguments(options: StructureOptions) -> dict[str, Any]:
    """The options as R's arguments, for a method of ``str``."""
    arguments = {
        "max.level": options.max_level, "vec.len": options.vec_len,
        "digits.d": options.style.digits, "nchar.max": options.nchar_max,
        "give.attr": options.give_attr, "give.head": options.give_head,
        "give.length": options.give_length, "width": options.style.width,
        "nest.lev": options.nest_lev, "indent.str": options.indent, "list.len": options.list_len,
        "formatNum": options.number_formatter,
    }  # fmt: skip
    return {name: value for name, value in arguments.items() if value is not None}


def _signature(ctx: Context, function: Function) -> str:
    heading = ctx.call("args", function)
    formals = [
        name if default is MISSING else f"{name} = {deparse_line(default, backtick=True)}"
        for name, default in (heading.formals if isinstance(heading, Closure) else {}).items()
    ]
    return f"function ({', '.join(formals)})  "


def _language_line(value: RValue, options: StructureOptions) -> str:
    if isinstance(value, Environment):
        return (environment_label(value) + " ") * options.give_head
    if isinstance(value, Symbol):
        return " symbol " * options.give_head + value.name
    if isinstance(value, Expression):
        count = round(0.75 * options.count)
        names = value.names
        shown = Expression.of(value.data[:count], names and names[:count])
        return f"  {deparse_line(shown)}" + " ..." * (len(value) > count)
    if not isinstance(value, Call):
        return " NULL" if value is NULL else f"<{value.type_name}> "
    lines = deparse(value.with_attributes(None), max(options.style.width - 10, 20))
    if value.name == "{" and len(lines) > 2:
        text = "{  " + "; ".join(line.strip() for line in lines[1:-1]) + " }"
    else:
        text = " ".join(lines)
    mode = ', mode "(":' if value.name == "(" else ""
    return f" language{mode} " * options.give_head + cut_short(text, options)
