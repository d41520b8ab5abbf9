"""Methods for lists whose elements share one type, such as the result of ``group_split``."""

from typing import Any

from rformula.printing.tibble.types import full_type
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import Dots, r_function
from rformula.tidy.casting import cast_like
from rformula.values import NULL, Context, List, RValue, Vector
from rformula.values.frames.tibbles import list_of


@r_function("as.list.vctrs_list_of")
def typed_list_as_list(x: List, _: Unread) -> List:
    return _plain(x)


def _plain(x: List) -> List:
    return x.with_attr("class", None).with_attr("ptype", None)


@r_function("[.vctrs_list_of")
def subset_typed_list(ctx: Context, x: List, dots: Dots) -> List:
    items: Any = ctx.call("[", _plain(x), *dots.unnamed, **dots.named)
    return list_of(items, (x.attributes or {}).get("ptype", NULL))


@r_function("[[<-.vctrs_list_of")
def assign_typed_element(ctx: Context, x: List, index: RValue, value: RValue) -> RValue:
    model = x.attr("ptype")
    if isinstance(model, Vector) and value is not NULL:
        value = cast_like(ctx, value, model, "value")
    items: Any = ctx.call("[[<-", _plain(x), index, value=value)
    return list_of(items, model or NULL)


@r_function("print.vctrs_list_of", visibility="invisible")
def print_typed_list(ctx: Context, x: List, dots: Dots) -> List:
    ctx.write(f"<{full_type(x)}[{len(x)}]>\n")
    if len(x):
        ctx.call("print", _plain(x), *dots.unnamed, **dots.named)
    return x
