"""No label leaves the page, is cut off or covers another, by the ink of the real font."""

import functools
import itertools
import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib.textpath import text_to_path

from rformula.plots.page import Box, Text
from rformula.plots.rendering.text import font_properties

SLACK = 0.004  # inches
_, *PARTS = re.split(r"^## (\w+)\n", Path(__file__).with_name("kinds.R").read_text(), flags=re.M)
KINDS = dict(zip(PARTS[::2], PARTS[1::2], strict=True))


@functools.cache
def ink(text, family, font):
    """The width, height and descent, in units of the font size."""
    properties = font_properties(family, font, 100)
    return np.array(text_to_path.get_text_width_height_descent(text, properties, False)) / 100


def outlines(shape, anchor):
    """The corners of each line, as complex numbers of inches."""
    label = shape.label
    lines = label.split("\n") if isinstance(label, str) else ["".join(run.text for run in label)]
    for below, line in enumerate(reversed(lines)):
        if line.strip():
            width, height, descent = ink(line, shape.family, shape.font) * shape.size
            bottom = below * shape.leading * shape.size - shape.drop - descent
            corners = complex(-shape.across * width, bottom) + np.array([0, 1, 1, 0]) * width
            corners += np.array([0, 0, 1j, 1j]) * height
            yield line, anchor + corners / 72 * np.exp(1j * np.radians(shape.angle))


def drawn_labels(page):
    whole = Box(0, page.width, 0, page.height)
    for panel in page.panels:
        for shape, clip in panel.shapes:
            if isinstance(shape, Text):
                x, _, y, _ = panel.region.part(
                    Box(*[shape.x] * 2, *[shape.y] * 2).fractions_of(panel.limits)
                )
                yield from ((*label, clip or whole) for label in outlines(shape, complex(x, y)))


def touch(first, second):
    """Two rectangles are apart if their shadows on a side of either are."""
    for side in np.r_[np.diff(first[:3]), np.diff(second[:3])]:
        one, other = ((corners * abs(side) / side).real for corners in (first, second))
        if min(one.max(), other.max()) - max(one.min(), other.min()) < SLACK:
            return False
    return True


def faults(page):
    labels = list(drawn_labels(page))
    bounds = [Box(c.real.min(), c.real.max(), c.imag.min(), c.imag.max()) for _, c, _ in labels]
    found = []
    for (text, _, clip), box in zip(labels, bounds, strict=True):
        limits = clip, Box(0, page.width, 0, page.height)
        if (np.subtract(box, limits) * (-1, 1, -1, 1)).max() > SLACK:
            found.append(f"{text!r} is cut off")
    for (one, a), (other, b) in itertools.combinations(zip(labels, bounds, strict=True), 2):
        is_near = a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top
        if is_near and touch(one[1], other[1]):
            found.append(f"{one[0]!r} covers {other[0]!r}")
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_no_label_is_cut_off_or_covered(run_r, plots, kind):
    run_r("set.seed(1)\n" + KINDS[kind])
    assert plots.pages
    assert [fault for page in plots.pages for fault in faults(page)] == []


@pytest.mark.parametrize("count", [2, 5, 15, 40])
@pytest.mark.parametrize("stem", ["rpart", "randomForest.with.imputation.and.standardised.inputs"])
def test_rank_diagrams_name_every_workflow(run_r, plots, count, stem):
    run_r(f"""ranks <- setNames(pmax(1:{count}, {count} / 3), paste0("{stem}.v", 1:{count}))
        test <- list(critDif = {count} / 4, baseline = names(ranks)[2])
        found <- list(mse = list(avgRksWFs = ranks, Nemenyi.test = test[1], BonferroniDunn.test = test))
        CDdiagram.Nemenyi(found); CDdiagram.BD(found)""")
    assert [faults(page) for page in plots.pages] == [[], []]
    for page in plots.pages:
        assert sum(text.startswith(stem) for text, *_ in drawn_labels(page)) == count


def test_the_check_finds_both_faults(run_r, plots):
    run_r(
        "plot(1:3); text(c(2, 2, 3), c(2, 2, 3), c('one', 'two', 'far too long to fit'), srt = 9)"
    )
    assert faults(plots.pages[0]) == ["'far too long to fit' is cut off", "'one' covers 'two'"]
