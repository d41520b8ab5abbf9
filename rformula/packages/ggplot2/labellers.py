"""The text of facet strips."""

from collections.abc import Callable, Iterable

from rformula.packages.scales.labels import wrapped_labels
from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import Dots, Unsupported, r_function
from rformula.tidy.lambdas import as_function
from rformula.values import (
    NULL,
    Builtin,
    Character,
    Context,
    Function,
    List,
    RValue,
    as_character,
    as_list,
)


def _strip_lines(ctx: Context, lines: Iterable[RValue], multi_line: bool) -> List:
    return List.of(lines if multi_line else [ctx.call("paste", *lines, sep=", ")])


@r_function("label_value", snake_case=True)
def label_value(ctx: Context, labels: List, multi_line: bool = True) -> List:
    """The text of facet strips: the values."""
    lines = _strip_lines(ctx, map(as_character, labels.data), multi_line)
    return lines.with_names(labels.names) if multi_line else lines


@r_function("label_both", snake_case=True)
def label_both(ctx: Context, labels: List, multi_line: bool = True, sep: str = ": ") -> List:
    """The text of facet strips: the values with their variables' names."""
    names = [Character.of([name]) for name, _ in labels.items()]
    sides = (_strip_lines(ctx, side, multi_line).data for side in (names, labels.data))
    return List.of(ctx.call("paste", *pair, sep=sep) for pair in zip(*sides, strict=True))


@r_function("label_parsed", snake_case=True)
def label_parsed(ctx: Context, labels: List, multi_line: Unsupported = None) -> List:
    """The text of facet strips: the values as expressions."""
    return List.of(ctx.call("str2expression", as_character(x)) for x in labels.data)


def _labeller(python: Callable[[List], List]) -> Function:
    made = made_function("labeller", python)
    return Builtin(made.name, "ggplot2", made.python, made.binding)


@r_function("label_wrap_gen", snake_case=True)
def wrapping_labeller(ctx: Context, width: int = 25, multi_line: bool = True) -> Function:
    """Strip labels broken into lines."""

    def label(labels: List) -> List:
        lines = label_value(ctx, labels, multi_line).data
        return List.of(wrapped_labels(ctx, as_character(x), width) for x in lines)

    return _labeller(label)


def _relabelled(ctx: Context, rule: RValue, name: str, values: RValue) -> RValue:
    rule = as_function(ctx, rule, ctx.global_env) if rule.inherits("formula") else rule
    if not isinstance(rule, Function):
        return ctx.call("[", rule, as_character(values))
    if isinstance(rule, Builtin) and rule.package == "ggplot2":  # takes all of a strip's variables
        return as_list(ctx.call(rule, List.named({name: values}))).element(0)
    return ctx.call(rule, as_character(values))


@r_function("labeller", rename={"_multi_line": ".multi_line"}, lacks=("keep.as.numeric",))
def labeller(
    ctx: Context,
    dots: Dots,
    *,
    _rows: RValue | None = None,
    _cols: RValue | None = None,
    _multi_line: bool = True,
    _default: RValue | None = None,
) -> Function:
    """Strip labels from a named vector or a function for each variable, or each side."""
    dots.refuse("labeller", list(dots.named))

    def label(labels: List) -> List:
        is_rows = as_character(labels.attr("type") or NULL).to_list() == ["rows"]
        usual = (_rows if is_rows else _cols) or _default
        lines = (
            _relabelled(ctx, rule, name, x) if (rule := dots.named.get(name, usual)) else x
            for name, x in labels.items()
        )
        return _strip_lines(ctx, list(lines), _multi_line)

    return _labeller(label)


@r_function("as_labeller", snake_case=True)
def as_labeller(
    ctx: Context, x: RValue, default: Function | None = None, multi_line: bool = True
) -> Function:
    """Strip labels from one named vector or function for all variables."""

    def label(labels: List) -> List:
        lines = List.named({k: _relabelled(ctx, x, k, values) for k, values in labels.items()})
        return as_list(ctx.call(default, lines)) if default else label_value(ctx, lines, multi_line)

    return _labeller(label)
