"""What ``summary`` shows of a tree: each node with its competing and surrogate splits."""

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.layout import LEFT
from rformula.printing.arrays import matrix_lines
from rformula.printing.elements import format_elements
from rformula.printing.reports.rpart.labels import general
from rformula.printing.reports.rpart.outline import (
    call_text,
    class_names,
    complexity_table,
    rounded_texts,
    size_line,
)
from rformula.printing.style import PrintStyle
from rformula.printing.text import max_width, pad, pad_all
from rformula.printing.vectors import vector_lines
from rformula.values import Array, Double
from rformula.values.numerics.rounding import round_decimals
from rformula.values.numerics.summation import total
from rformula.values.text.number_text import counted

_LONGEST_ALIGNED = 24


def summary_lines(fit: RpartFit, cp: float, digits: int, style: PrintStyle) -> list[str]:
    """Nodes under a split of complexity ``cp`` or less are left out."""
    tree, nodes = fit.tree, fit.tree.nodes
    lines = ["Call:", *call_text(fit), f"  {size_line(fit)}", ""]
    lines += matrix_lines(complexity_table(fit), style.but(digits=digits))
    lines += _importance_lines(fit, style)
    shown = np.flatnonzero(np.append(True, nodes["complexity"][nodes["parent"][1:]] > cp))
    shown = shown[np.argsort(nodes["number"][shown])]
    rules = _rules(fit, digits, style)
    descriptions = (_means if fit.classes is None else _class_shares)(fit, shown, digits)
    for index, description in zip(shown.tolist(), descriptions, strict=True):
        node = nodes[index]
        lines += ["", f"Node number {node['number']}: {node['size']} observations"]
        if tree.is_inner[index] and not node["complexity"] < cp:
            lines[-1] += (
                f",    complexity param={rounded_texts(node['complexity'], digits, style)[0]}"
            )
        lines += description
        if node["complexity"] > cp and tree.is_inner[index]:
            lines += [_children_line(nodes, index), *_split_lines(fit, index, rules, digits, style)]
    return [*lines, ""]


def _importance_lines(fit: RpartFit, style: PrintStyle) -> list[str]:
    gains = np.array(list(fit.importance.values()))
    percentages = zip(fit.importance, np.rint(100 * gains / total(gains)).tolist(), strict=True)
    shown = {name: percentage for name, percentage in percentages if percentage > 0}
    if not shown:
        return []
    return ["", "Variable importance", *vector_lines(Double.of(shown.values(), shown), style)]


def _means(fit: RpartFit, shown: Array, digits: int) -> list[list[str]]:
    nodes = fit.tree.nodes[shown]
    pairs = zip(nodes["value"], nodes["risk"] / nodes["weight"], strict=True)
    return [[f"  mean={general(mean, digits)}, MSE={general(mse, digits)} "] for mean, mse in pairs]


def _class_shares(fit: RpartFit, shown: Array, digits: int) -> list[list[str]]:
    nodes = fit.tree.nodes[shown]
    shares, node_shares = (part[shown] for part in fit.node_probabilities)
    losses = nodes["risk"] / (nodes["weight"][0] * node_shares)
    counts = fit.tree.branches.class_counts[shown]
    return [
        [
            f"  predicted class={name}  expected loss={general(losses[place], digits)}  "
            f"P(node) ={general(node_shares[place], digits)}",
            "    class counts: " + " ".join(f"{count:5g}" for count in counts[place]),
            "   probabilities: " + " ".join(f"{share:5.3f}" for share in shares[place]) + " ",
        ]
        for place, name in enumerate(pad_all(class_names(fit, nodes)))
    ]


def _children_line(nodes: Array, index: int) -> str:
    left, right = nodes[index + 1], nodes[nodes["right"][index]]
    line = (
        f"  left son={left['number']} ({left['size']} obs) "
        f"right son={right['number']} ({right['size']} obs)"
    )
    staying = int(nodes["size"][index] - left["size"] - right["size"])
    return (
        f"{line}, {counted(staying, 'observation')} remain{'s' * (staying == 1)}"
        if staying
        else line
    )


def _rules(fit: RpartFit, digits: int, style: PrintStyle) -> list[str]:
    """The text of each split. Cuts are padded to the widest in the tree."""
    splits = fit.tree.splits
    cuts = {
        split: "< " + rounded_texts(splits["cut"][split], digits, style)[0]
        for split in range(len(splits))
        if fit.variable_of(split).levels is None
    }
    width = max_width(list(cuts.values()))
    return [
        pad(cuts[split], width)
        + (" to the left, " if splits["below"][split] == LEFT else " to the right,")
        if split in cuts
        else "splits as  " + "".join("L-R"[side + 1] for side in fit.level_sides(split)) + ","
        for split in range(len(splits))
    ]


def _split_lines(
    fit: RpartFit, index: int, rules: list[str], digits: int, style: PrintStyle
) -> list[str]:
    node, splits = fit.tree.nodes[index], fit.tree.splits
    middle = node["split"] + node["competitors"] + 1
    primary, surrogates = range(node["split"], middle), range(middle, middle + node["surrogates"])
    gains = rounded_texts(splits["improve"][primary], digits, style)
    lines = ["  Primary splits:"] + [
        f"{start} improve={gain}, ({node['size'] - splits['count'][split]} missing)"
        for split, start, gain in zip(primary, _starts(fit, primary, rules), gains, strict=True)
    ]
    if not surrogates:
        return lines
    agreements, adjusted = (
        format_elements(
            Double(round_decimals(splits[field][surrogates], np.full(len(surrogates), 3))), style
        )
        for field in ("improve", "adjusted")
    )
    rows = zip(
        _starts(fit, surrogates, rules),
        agreements,
        adjusted,
        splits["count"][surrogates],
        strict=True,
    )
    return [
        *lines,
        "  Surrogate splits:",
        *("{} agree={}, adj={}, ({} split)".format(*row) for row in rows),
    ]


def _starts(fit: RpartFit, splits: range, rules: list[str]) -> list[str]:
    names = pad_all([fit.variable_of(split).name for split in splits])
    texts = [rules[split] for split in splits]
    if max_width(texts) <= _LONGEST_ALIGNED:
        texts = pad_all(texts)
    return [f"      {name} {text}" for name, text in zip(names, texts, strict=True)]
