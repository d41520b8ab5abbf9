"""What a printed ggplot puts on the page. Limits and breaks are those of ggplot2 4.0.3."""

import gc
import io
import subprocess
import sys
import weakref

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text
from PIL import Image

from rformula.plots.destinations import Destination, picture
from rformula.plots.devices import Devices
from rformula.plots.page import Page
from rformula.values import RError, UnsupportedError

CARS = "ggplot(mtcars, aes(wt, mpg))"
NAMED = "ggplot(mtcars[1:19, ], aes(wt, mpg, colour = rownames(mtcars)[1:19])) + labs(colour = 'n')"


@pytest.fixture
def draw(run_r, plots):
    def run(code):
        run_r(f"library(ggplot2); {code}")
        return plots.figures()[-1]

    return run


def shown(figure):
    figure.canvas.draw()
    hidden = {
        id(label)
        for axes in figure.axes
        for axis in (axes.xaxis, axes.yaxis)
        for tick in (*axis.majorTicks[len(axis.get_majorticklocs()) :], *axis.minorTicks)
        for label in (tick.label1, tick.label2)
    }
    return [
        x for x in figure.findobj(Text) if x.get_visible() and x.get_text() and id(x) not in hidden
    ]


def texts(figure):
    return [text.get_text() for text in shown(figure)]


def ticks(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def test_points_limits_and_labels(draw):
    figure = draw(f"{CARS} + geom_point() + labs(title = 'Cars', y = 'Economy', caption = 'c')")
    (axes,) = figure.axes
    assert axes.collections[0].get_offsets()[:2].tolist() == [[2.62, 21], [2.875, 21]]
    assert axes.get_xlim() == pytest.approx((1.31745, 5.61955))
    assert axes.get_ylim() == pytest.approx((9.225, 35.075))
    assert ticks(axes.yaxis) == ["10", "15", "20", "25", "30", "35"]
    assert {"Cars", "Economy", "wt", "c"} <= set(texts(figure))


def test_flipped_bars_and_their_legend(draw):
    figure = draw(
        "ggplot(mtcars, aes(factor(cyl), fill = factor(cyl))) + geom_bar() + coord_flip()"
    )
    bars = figure.axes[0].collections[0]
    assert [path.vertices[:, 0].max() for path in bars.get_paths()] == [11, 7, 14]
    assert list(map(to_hex, bars.get_facecolors())) == ["#f8766d", "#00ba38", "#619cff"]
    assert ticks(figure.axes[0].yaxis) == ["4", "6", "8"]
    assert figure.axes[0].get_ylim() == pytest.approx((0.4, 3.6))
    assert texts(figure).count("factor(cyl)") == 2


@pytest.mark.parametrize(
    "hiding",
    [
        "guides(color = FALSE)",
        "theme(legend.position = 'none')",
        "scale_colour_hue(guide = 'none')",
    ],
)
def test_legends_can_be_hidden(draw, hiding):
    plot = "ggplot(iris, aes(Sepal.Length, Sepal.Width, color = Species)) + geom_point()"
    assert "setosa" in texts(draw(plot))
    assert "setosa" not in texts(draw(f"{plot} + {hiding}"))


def test_facets_share_out_rows_and_free_their_scales(draw):
    figure = draw(
        f"{CARS} + geom_point() + facet_wrap(~cyl, scales = 'free_y', labeller = label_both)"
    )
    assert [len(axes.collections[0].get_offsets()) for axes in figure.axes] == [11, 7, 14]
    assert len({axes.get_xlim() for axes in figure.axes}) == 1
    assert figure.axes[1].get_ylim() == pytest.approx((17.62, 21.58))
    assert {"cyl: 4", "cyl: 6", "cyl: 8"} <= set(texts(figure))


@pytest.mark.parametrize(
    ("scale", "labels"),
    [
        ("scale_x_log10()", ["100", "300", "500"]),
        ("scale_x_reverse()", ["100", "200", "300", "400"]),
        (
            "scale_x_continuous(breaks = c(100, 250, 900), labels = scales::dollar)",
            ["$100", "$250"],
        ),
        ("scale_x_continuous(breaks = NULL)", []),
        ("coord_cartesian(xlim = c(0, 1))", ["0.00", "0.25", "0.50", "0.75", "1.00"]),
    ],
)
def test_breaks(draw, scale, labels):
    figure = draw(f"ggplot(mtcars, aes(disp, hp)) + geom_point() + {scale}")
    assert sorted(ticks(figure.axes[0].xaxis)) == labels


def test_a_horizontal_line_spans_the_panel(draw):
    (axes,) = draw(f"{CARS} + geom_point() + geom_hline(aes(yintercept = mean(mpg)))").axes
    (segment,) = axes.collections[1].get_segments()
    assert segment.ravel() == pytest.approx([1.31745, 20.090625, 5.61955, 20.090625])


def test_a_pie_slice_has_its_share_of_the_circle(draw):
    figure = draw(
        "ggplot(data.frame(k = c('a', 'b'), v = c(1, 3)), aes('', v, fill = k)) +"
        "geom_col(width = 1) + coord_polar('y') + theme_void()"
    )
    outlines = [path.vertices.T for path in figure.axes[0].collections[0].get_paths()]
    areas = [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in outlines]
    assert areas == pytest.approx(np.pi * 0.4**2 * np.array([0.25, 0.75]), rel=1e-2)


def test_text_stays_text(draw):
    odd = r"$\frac{ <b> __import__('os') $"
    figure = draw(
        f'odd <- r"[{odd}]"; d <- data.frame(1, w = odd); names(d)[1] <- odd;'
        "ggplot(d, aes(.data[[odd]], w, colour = w, label = w)) + geom_label() +"
        "facet_wrap(~w) + ggtitle(odd)"
    )
    labels = [text for text in shown(figure) if text.get_text() == odd]
    assert len(labels) == 6
    assert not any(label.get_parse_math() for label in labels)


@pytest.mark.parametrize(
    "plot",
    [
        f"{CARS} + geom_point(aes(colour = hp, shape = factor(am))) + labs(title = 'T', subtitle = 's')",
        f"{CARS} + geom_point() + facet_grid(am ~ cyl) + theme_bw(16)",
        "ggplot(iris, aes(Species, Sepal.Width, fill = Species)) + geom_violin() +"
        "theme(legend.position = 'bottom', axis.text.x = element_text(angle = 90, hjust = 1))",
        f"p <- {CARS} + geom_line(aes(colour = factor(cyl))); gridExtra::grid.arrange(p, p, p, p, top = 'T')",
        f"{NAMED} + geom_point(aes(size = hp, shape = factor(cyl)))",
        f"{NAMED} + geom_point() + theme(legend.position = 'bottom')",
        f"{NAMED} + geom_point() + guides(colour = guide_legend(nrow = 1)) + theme(legend.position = 'top')",
        "ggplot(mpg, aes(model, hwy * 1e4)) + geom_point() + ggtitle(strrep('long title ', 12))",
        f"{CARS} + geom_point() + facet_grid(am ~ carb, switch = 'y') + scale_x_continuous(sec.axis = dup_axis())",
    ],
)
def test_labels_are_on_the_page_and_apart(draw, plot):
    figure = draw(plot)
    boxes = [text.get_window_extent() for text in dict.fromkeys(shown(figure))]
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)


def test_themes(draw):
    figure = draw(
        f"theme_set(theme_bw()); {CARS} + geom_point() + ggtitle('T') +"
        "theme(plot.title = element_text(colour = 'red', face = 'bold'), axis.title = element_blank())"
    )
    (title,) = [text for text in shown(figure) if text.get_text() == "T"]
    assert (to_hex(title.get_color()), title.get_weight()) == ("#ff0000", "bold")
    assert to_hex(figure.axes[0].get_facecolor()) == "#ffffff"
    assert "wt" not in texts(figure)


@pytest.mark.parametrize(
    "code",
    [
        "gridExtra::grid.arrange(a, b, ncol = 2)",
        "library(grid); grid.newpage(); pushViewport(viewport(layout = grid.layout(1, 2)));"
        "print(a, vp = viewport(layout.pos.col = 1)); print(b, vp = viewport(layout.pos.col = 2))",
    ],
)
def test_two_plots_on_a_page(draw, plots, code):
    left, right = draw(f"a <- {CARS} + geom_point(); b <- qplot(1:3, 1:3); {code}").axes
    assert len(plots.figures()) == 1
    assert left.get_position().x1 < 0.5 < right.get_position().x0
    assert len(right.collections[0].get_offsets()) == 3


def test_ggsave_has_the_size_asked_for_and_keeps_the_device(run_r, tmp_path):
    printed = run_r(
        f"pdf(NULL); pdf(NULL); dev.set(2); {CARS} + geom_point();"
        "ggsave('a.png', width = 5.08, height = 2.54, units = 'cm', dpi = 100); dev.cur()"
    )
    assert Image.open(tmp_path / "a.png").size == (200, 100)
    assert printed == "pdf \n  2 \n" * 2


def test_a_colour_bar_scales_with_the_resolution(draw):
    figure = draw(f"{CARS} + geom_blank(aes(fill = hp), show.legend = TRUE)")
    shares = []
    for dpi in (50, 200):
        pixels = np.array(Image.open(io.BytesIO(picture(Page(7, 7, ready_made=figure), dpi=dpi))))
        shares.append((pixels[..., 2].astype(int) - pixels[..., 0] > 30).mean())
    assert shares[0] == pytest.approx(shares[1], rel=0.25)
    assert shares[0] > 0


def test_vis_miss_marks_the_missing_cells(draw):
    figure = draw("visdat::vis_miss(airquality, sort_miss = TRUE)")
    colours = figure.axes[0].collections[0].get_facecolor()
    assert (colours[:, 0] < 0.5).sum() == 44
    assert {"Ozone (24%)", "Solar.R (5%)", "Missing \n(4.8%)"} <= set(texts(figure))


def test_inspections(draw, run_r):
    assert run_r("inspectdf::inspect_num(airquality)$median[1:2]") == "[1]  31.5 205.0\n"
    figure = draw("inspectdf::show_plot(inspectdf::inspect_num(iris))")
    totals = [
        sum(x.vertices[:, 1].max() for x in axes.collections[0].get_paths()) for axes in figure.axes
    ]
    assert totals == pytest.approx([1] * 4)
    figure = draw("show_plot(inspect_imb(data.frame(a = c('x', 'y', 'y', NA), b = TRUE, n = 1)))")
    assert ticks(figure.axes[0].xaxis) == ["b", "a"]
    assert {" TRUE: 100.00 ", " y: 50.00 "} <= set(texts(figure))


def test_inspect_num_has_the_bins_of_hist(run_r, draw):
    run_r("h <- inspectdf::inspect_num(iris)$hist$Petal.Length")
    assert run_r("cat(h$value[1], h$prop * 150)") == "[1, 1.5) 37 13 0 1 4 11 21 21 17 16 5 4"
    assert run_r("cat(inspect_num(data.frame(v = c(5, 5)))$hist$v$value)") == "[0, 5)"
    assert "a" in texts(draw("show_plot(inspect_num(data.frame(a = 1:3, b = NA_real_)))"))


def test_ggpairs(draw):
    figure = draw("GGally::ggpairs(iris, aes(colour = Species), c(1, 3, 5)) + theme_bw()")
    assert len(figure.axes) == 9
    assert {"Corr: 0.872***", "setosa: 0.267."} <= set(texts(figure))
    assert figure.axes[3].collections[0].get_offsets()[0].tolist() == [5.1, 1.4]
    bars = np.array([x.vertices[:4, 1] for x in figure.axes[7].collections[0].get_paths()])
    totals = np.bincount(np.rint(bars.mean(axis=1)).astype(int), np.ptp(bars, axis=1))[1:]
    assert totals == pytest.approx([totals[0]] * 3)  # 50 flowers of each species


def test_a_second_axis_has_breaks_in_its_own_units(draw):
    figure = draw(
        f"{CARS} + geom_point() + scale_y_continuous(sec.axis = sec_axis(~ . * 0.425, 'km/l'))"
    )
    places = {x.get_text(): x.get_position()[1] for x in figure.axes[0].texts}
    assert places == pytest.approx({f"{x:.1f}": x / 0.425 for x in (5, 7.5, 10, 12.5)})
    assert "km/l" in texts(figure)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("geom_density(bounds = c(0, 1))", "bounds"),
        ("scale_y_datetime(timezone = 'UTC')", "timezone"),
        ("facet_wrap(~cyl, dir = 'br')", "dir"),
        ("coord_cartesian(expand = c(bottom = FALSE))", "expand"),
        ("geom_contour(breaks = function(r, w) 1)", "breaks"),
        ("scale_colour_discrete(palette = 'Okabe-Ito')", "palette"),
        ("scales::number(1:2, prefix = c('a', 'b'))", "prefix"),
        ("unit(1, 'cm') - unit(2, 'mm')", "one unit"),
        ("GGally::ggpairs(cars)[1, 2]", "cell"),
        ("autoplot(lm(dist ~ speed, cars))", "autoplot"),
    ],
)
def test_arguments_that_we_lack_are_refused_by_name(run_r, code, name):
    with pytest.raises(UnsupportedError, match=name):
        run_r(code)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("geom_point(key_glyph = 'rect')", "key_glyph"),
        ("theme(strip.clip = 'off')", "strip.clip"),
        ("element_text(colour = 1:2)", "colour"),
        ("facet_grid(~cyl, axis.labels = 'all')", "axis.labels"),
        ("guide_colourbar(nbin = 9)", "nbin"),
        ("GGally::ggcorr(cars, min_size = 3)", "min_size"),
        (f"plotly::ggplotly({CARS}, tooltip = 'x')", "tooltip"),
    ],
)
def test_details_that_we_do_not_draw_are_named_in_a_note(interpreter, run_r, code, name):
    run_r(f"made <- {code}")
    (note,) = interpreter.console.errors
    assert note.startswith("Note: rformula's") and f"'{name}'" in note


def test_the_legend_box_and_a_far_axis_line_are_drawn(draw):
    looks = "legend.box.background = element_rect('red'), axis.line.y.right = element_line('blue')"
    second = "scale_y_continuous(sec.axis = dup_axis())"
    figure = draw(f"{CARS} + geom_point(aes(size = hp)) + {second} + theme({looks})")
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())[..., :3]
    assert (pixels == (255, 0, 0)).all(axis=-1).any()
    assert "#0000ff" in [to_hex(line.get_color()) for line in figure.axes[0].lines]


def test_a_facet_frees_the_axis_that_is_shown_after_a_flip(draw):
    bars = "ggplot(data.frame(k = c('a', 'b'), n = c(1, 9)), aes(k, n)) + geom_col() + coord_flip()"
    first, second = draw(f"{bars} + facet_wrap(~k, scales = 'free_y')").axes
    assert (ticks(first.yaxis), ticks(second.yaxis)) == (["a"], ["b"])
    assert first.get_xlim() == second.get_xlim() == pytest.approx((-0.45, 9.45))


@pytest.mark.parametrize("draws", [True, False])
def test_errors_warnings_and_draws_do_not_depend_on_drawing(interpreter, run_r, draws):
    if not draws:
        interpreter.state(Devices).send_to(Destination())
    assert run_r(f"set.seed(1); {CARS} + geom_jitter(size = 'a'); runif(1)") == "[1] 0.5728534\n"
    assert "Removed 32 rows" in interpreter.console.warnings[-1]
    for layer, message in [
        ("geom_point(colour = 'nope')", "invalid color name"),
        ("geom_point(aes(x = absent))", "object 'absent' not found"),
        ("geom_point(aes(x = 1:3))", "either length 1 or the same as the data"),
        ("geom_bar()", "must only have an x or y aesthetic"),
        ("geom_point() + scale_x_continuous(breaks = 2:3, labels = 'a')", "different lengths"),
    ]:
        with pytest.raises(RError, match=message):
            run_r(f"{CARS} + {layer}")


def test_drawing_leaves_nothing_behind(draw, plots):
    before = dict(matplotlib.rcParams)
    figure = weakref.ref(draw(f"{CARS} + geom_point(aes(colour = hp)) + theme_dark(20)"))
    assert dict(matplotlib.rcParams) == before
    assert figure().canvas.manager is None
    plots.figures().clear()
    draw(f"{CARS}")
    gc.collect()
    assert figure() is None


def test_without_plots_no_drawing_library_is_imported():
    script = (
        "import sys; from rformula.interfaces.command_line import main;"
        f"main(['--no-plots', '-e', '{CARS} + geom_point(aes(colour = hp)) + facet_wrap(~am)']);"
        "print({'plotnine', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("guide_legend(keyheight = character(0))", "a length is needed"),
        ("GGally::ggpairs(iris[0, ])", "at least one row"),
        (f"{CARS} + geom_bin2d(aes(weight = 'a'))", "must be numeric"),
        (f"{CARS} + geom_line(x = sum)", "must be a vector"),
        (f"{CARS} + scale_y_continuous(sec.axis = sec_axis(~1))", "monotonic"),
        ("cut_interval(NA_real_, 2)", "finite value"),
        ("cut_width(1:3, 2, center = NaN)", "must be finite"),
        ("scales::rescale(2, to = 0)", "length 2"),
        ("scales::squish(2, range = 0)", "length 2"),
        ("scales::number(1, accuracy = -1)", "positive"),
        (f"{CARS} + facet_wrap(c('zz', NA))", "faceting variables"),
        (
            f"pushViewport(viewport(layout = grid.layout())); print({CARS}, vp = viewport(layout.pos.row = NA))",
            "layout.pos",
        ),
    ],
)
def test_bad_arguments_are_plain_errors(run_r, code, message):
    with pytest.raises(RError, match=message):
        run_r(code)
