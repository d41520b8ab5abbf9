"""Columns of text as a tibble that remembers their types."""

from collections.abc import Sequence

from rformula.files.collectors import Collector, Locale, collect, guess_collector
from rformula.files.columns import TextColumn
from rformula.packages.base.connections import POINTER
from rformula.packages.readr.specifications import make_spec, spec_parts
from rformula.syntax.literals import escape
from rformula.values import Character, Context, List, RValue
from rformula.values.frames import row_count
from rformula.values.frames.tibbles import TIBBLE_CLASSES, make_tibble

_LABELS = {
    "character": "chr", "double": "dbl", "integer": "int", "number": "num", "logical": "lgl",
    "factor": "fct", "datetime": "dttm", "date": "date", "time": "time",
}  # fmt: skip


def typed_table(
    ctx: Context,
    names: list[str],
    texts: Sequence[TextColumn],
    col_types: RValue | None,
    na: list[str | None],
    locale: Locale,
    *,
    has_problems: bool = False,
) -> tuple[List, list[tuple[str, Collector]]]:
    listed, default = spec_parts(col_types)
    wanted = {
        name or own: collector
        for (name, collector), own in zip(listed, names + [""] * len(listed), strict=False)
    }
    if unknown := [name for name in wanted if name and name not in names]:
        ctx.warn(f"The following named parsers don't match the column names: {', '.join(unknown)}")
    columns, collectors = [], []
    for name, column in zip(names, texts, strict=True):
        collector = wanted.get(name, default)
        if collector.kind == "guess":
            collector = guess_collector(column, na, locale)
        collectors.append((name, collector))
        if collector.kind != "skip":
            values, failed = collect(column, collector, na, locale)
            columns.append((name, values))
            has_problems |= failed
    if has_problems:
        ctx.warn(
            "One or more parsing issues, call `problems()` on your data frame for details,\ne.g.:\n"
            "  dat <- vroom(...)\n  problems(dat)"
        )
    result = make_tibble(columns).with_attr("spec", make_spec(collectors, default))
    classes = Character.of(["spec_tbl_df", *TIBBLE_CLASSES])
    return result.with_attr("problems", POINTER).with_attr("class", classes), collectors


def report_types(
    ctx: Context, table: List, collectors: list[tuple[str, Collector]], separator: str
) -> None:
    lines = [
        f"Rows: {row_count(table)} Columns: {len(table)}",
        f"Delimiter: {escape(separator, chr(34))}",
    ]
    for kind, label in _LABELS.items():
        if names := [name for name, collector in collectors if collector.kind == kind]:
            lines.append(f"{label} ({len(names)}): {', '.join(names)}")
    ctx.message("\n".join(lines))
