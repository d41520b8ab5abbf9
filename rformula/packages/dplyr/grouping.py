"""Setting groups, and asking about them."""

from rformula.packages.dplyr.arguments import check_empty, columns_in, data_of
from rformula.packages.dplyr.reporting import reported
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.building import check_names
from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import tidy_error
from rformula.tidy.quosures import capture_all
from rformula.tidy.selection import frame_on_offer, selected_names
from rformula.tidy.verbs import mask_for, with_computed
from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
)
from rformula.values.frames import is_frame, make_frame, with_columns
from rformula.values.frames.tibbles import (
    as_tibble,
    drops_empty_groups,
    group_by,
    group_names,
    grouping_of,
    make_tibble,
    regrouped,
    ungrouped,
    with_grouping,
)


def computed_keys(
    ctx: Context, site: CallSite, frame: List, dots: LazyDots
) -> tuple[List, list[str]]:
    """The ungrouped frame with any keys that the arguments compute, and the names of all keys."""
    with reported(mask_for(ctx, ungrouped(frame)), site.name) as mask:
        computed, names = with_computed(mask, capture_all(ctx, dots.items()))
    if lacking := [name for name in names if name not in mask.columns]:
        if site.name == "distinct":
            lines = (f"✖ `{name}` not found in `.data`." for name in lacking)
            raise tidy_error("Must use existing variables.", *lines)
        lines = (f"{'✖ ' * (len(lacking) == 1)}Column `{x}` is not found." for x in lacking)
        raise tidy_error("Must group by variables found in `.data`.", *lines)
    return computed, names


@r_function("group_by", internal=True, snake_case=True)
def set_groups(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _add: bool = False,
    _drop: bool | None = None,
) -> List:
    """Make later verbs work within each combination of these columns' values."""
    if "add" in dots.names:
        raise RError("The `add` argument of `group_by()` is defunct.", hint="Use `.add`.")
    frame = data_of(site, _data)
    computed, names = computed_keys(ctx, site, frame, dots)
    names = list(dict.fromkeys([*(group_names(frame) if _add else ()), *names]))
    drop = drops_empty_groups(frame) if _drop is None else _drop
    return with_grouping(as_tibble(computed), group_by(computed, names, drop=drop))


@r_function("ungroup", internal=True)
def ungroup(ctx: Context, site: CallSite, x: RValue, dots: LazyDots) -> List:
    frame = data_of(site, x)
    if ungrouped(frame) is frame:
        check_empty(dots)
    removed = columns_in(ctx, frame, dots)
    return (
        regrouped(frame, [x for x in group_names(frame) if x not in removed])
        if removed
        else ungrouped(frame)
    )


@r_function("rowwise")
def rowwise(ctx: Context, site: CallSite, data: RValue, dots: LazyDots) -> List:
    """Make later verbs work on one row at a time."""
    frame = check_names(ctx, data_of(site, data))
    if len(dots) and frame.inherits("grouped_df"):
        raise tidy_error(
            "Can't re-group when creating rowwise data.",
            "ℹ Either first `ungroup()` or call `rowwise()` without arguments.",
        )
    names = columns_in(ctx, frame, dots, may_name=True) or group_names(frame)
    return with_grouping(frame, group_by(frame, names, by_row=True))


@r_function("is_grouped_df", "is.grouped_df")
def is_grouped(x: RValue) -> bool:
    return x.inherits("grouped_df")


@r_function("group_vars", "groups", "n_groups", "group_size")
def describe_groups(site: CallSite, x: RValue) -> RValue | int:
    grouping = grouping_of(data_of(site, x))
    if site.name == "group_vars":
        return Character.of(grouping.names)
    if site.name == "groups":
        return List.of(map(Symbol, grouping.names))
    return grouping.size if site.name == "n_groups" else Integer.of(grouping.sizes)


@r_function("group_cols")
def group_cols(ctx: Context) -> Character:
    """In a selection, the grouping variables."""
    return Character.of(group_names(frame_on_offer(ctx, "group_cols")))


def grouped_by(ctx: Context, site: CallSite, data: RValue, dots: LazyDots) -> List:
    """Some verbs take the grouping variables themselves."""
    if len(dots) and data.inherits("grouped_df"):
        raise UnsupportedError(
            f"rformula's {site.name}() takes no further keys for a grouped table",
            hint="R ignores them. Use group_by(.add = TRUE) or ungroup().",
        )
    return set_groups(ctx, site, data, dots) if len(dots) else data_of(site, data)


@r_function("group_indices", snake_case=True)
def group_indices(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> Integer:
    return Integer.of(grouping_of(grouped_by(ctx, site, _data, dots)).codes + 1)


@r_function("group_keys", snake_case=True)
def group_keys(ctx: Context, site: CallSite, _tbl: RValue, dots: LazyDots) -> List:
    if len(dots):
        raise RError("The `...` argument of `group_keys()` is defunct.", hint="Use group_by().")
    frame = data_of(site, _tbl)
    grouping, make = grouping_of(frame), make_tibble if frame.inherits("tbl_df") else make_frame
    return make(grouping.key_columns(), grouping.size)


@r_function("group_rows", "group_data", snake_case=True)
def group_data(ctx: Context, site: CallSite, _data: RValue) -> List:
    rows = grouping_of(data_of(site, _data)).row_list()
    if site.name == "group_rows":
        return rows
    keys = group_keys(ctx, site, _data, LazyDots([], ()))
    table = with_columns(keys, [*keys.items(), (".rows", rows)])
    return table.with_attr(".drop", (_data.attr("groups") or NULL).attr(".drop"))


@r_function("with_groups", snake_case=True)
def with_groups(
    ctx: Context, site: CallSite, _data: RValue, _groups: Promise, _f: RValue, dots: LazyDots
) -> RValue:
    """Call a verb under other groups, and restore the present ones."""
    frame = data_of(site, _data)
    grouped = with_grouping(
        frame, group_by(frame, selected_names(ctx, frame, _groups, may_name=True))
    )
    result = ctx.call(as_function(ctx, _f, site.env), grouped, *dots.unnamed, **dots.named)
    if not is_frame(result):
        return result
    kind = {name: x for name in ("class", "groups") if (x := frame.attr(name))}
    return regrouped(result.with_attributes((ungrouped(result).attributes or {}) | kind))
