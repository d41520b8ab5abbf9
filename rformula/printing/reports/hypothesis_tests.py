"""The reports of classical tests. They read the R list, which users may build or change."""

from rformula.printing.p_values import format_p_values
from rformula.printing.style import PrintStyle
from rformula.printing.table import table_lines
from rformula.printing.text import lines_text
from rformula.values import NULL, Context, List, RValue, Vector, as_character, as_double
from rformula.values.attributes import dimnames_of
from rformula.values.text.number_text import format_numbers, number_text

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


def _field(test: List, name: str) -> Vector | None:
    found = test.get(name)
    return found if isinstance(found, Vector) else None


def _texts(value: RValue | None) -> list[str]:
    return ["NA" if text is None else text for text in as_character(value or NULL).to_list()]


def _wrapped(ctx: Context, texts: list[str], prefix: str = "") -> list[str]:
    return _texts(ctx.call("strwrap", texts, prefix=prefix)) if texts else [""]


def print_test(ctx: Context, test: List, digits: int | None, prefix: str) -> None:
    style = PrintStyle.of(ctx, digits=digits)
    lines = ["", *_wrapped(ctx, _texts(test.get("method")), prefix), ""]
    lines += ["data:  " + "".join(_texts(test.get("data.name")))]
    lines += _wrapped(ctx, [", ".join(_figures(test, style))])
    null, sides = _field(test, "null.value"), _texts(test.get("alternative"))
    if sides and null is not None and len(null) == 1:
        value = number_text(as_double(null).data[0], PrintStyle.of(ctx).digits, style.scipen)
        subject, relation = "".join(null.names or ()), _RELATIONS.get(sides[0], "")
        lines.append(f"alternative hypothesis: true {subject} is {relation} {value}")
    elif sides:
        lines.append(f"alternative hypothesis: {sides[0]}")
        if null is not None:
            ctx.write(lines_text([*lines, "null values:"]))
            ctx.call("print", null, digits=style.digits)
            lines = []
    if (ends := _field(test, "conf.int")) is not None:
        level = format_numbers(100 * as_double(ends.attr("conf.level") or NULL).data)
        texts = format_numbers(as_double(ends).data[:2], style.digits, scipen=style.scipen)
        lines += [f"{''.join(level)} percent confidence interval:", " " + " ".join(texts)]
    ctx.write(lines_text(lines))
    if (estimate := _field(test, "estimate")) is not None:
        ctx.write("sample estimates:\n")
        ctx.call("print", estimate, digits=style.digits)
    ctx.write("\n")


def _figures(test: List, style: PrintStyle) -> list[str]:
    figures: list[str] = []
    for field in filter(None, (_field(test, "statistic"), _field(test, "parameter"))):
        texts = format_numbers(as_double(field).data, max(1, style.digits - 2), scipen=style.scipen)
        if field.type_name == "integer":
            texts = _texts(field)
        figures += map("{} = {}".format, field.names or [""] * len(texts), texts)
    if (p := _field(test, "p.value")) is not None:
        for text in format_p_values(
            as_double(p).data, max(1, style.digits - 3), scipen=style.scipen
        ):
            figures.append(f"p-value {text}" if text.startswith("<") else f"p-value = {text}")
    return figures


def pairwise_lines(ctx: Context, test: List, digits: int | None) -> list[str]:
    style, table = PrintStyle.of(ctx), as_double(test.get("p.value") or NULL)
    digits = max(1, style.digits - 5) if digits is None else digits
    cells = format_p_values(table.data, digits, na="-", scipen=style.scipen)
    rows, columns = map(_texts, dimnames_of(table))
    by_column = [cells[start : start + len(rows)] for start in range(0, len(cells), len(rows))]
    method, data, adjustment = (
        " ".join(_texts(test.get(name))) for name in ("method", "data.name", "p.adjust.method")
    )
    return [
        "",
        f"\tPairwise comparisons using {method} ",
        "",
        f"data:  {data} ",
        "",
        *table_lines(by_column, rows, columns, width=style.width, right=False),
        "",
        f"P value adjustment method: {adjustment} ",
    ]
