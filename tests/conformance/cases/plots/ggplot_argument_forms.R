library(ggplot2)
library(scales)
m <- transform(mtcars, c = factor(cyl), a = factor(am))
p <- ggplot(m, aes(wt, mpg))
b <- ggplot(m, aes(c, mpg))
h <- ggplot(m, aes(mpg))
column <- function(plot, name, i = 1) print(head(as.vector(layer_data(plot, i)[[name]]), 4), digits = 5)
span <- function(plot) print(layer_scales(plot)$y$range$range, digits = 5)

# A position set outside aes() bypasses the scale.
pinned <- p + geom_point() + geom_text(x = 2, y = 0.5, label = "a") + scale_y_log10()
column(pinned, "y", 2)
span(pinned)
span(h + stat_bin(bins = 6, geom = "text", aes(label = after_stat(count))))
span(b + geom_col() + xlim("6", "8"))
span(b + geom_violin(trim = FALSE, adjust = 0.5))
column(h + geom_histogram(binwidth = ~ sd(.x)), "count")
column(h + geom_histogram(bins = 8, width = 1), "xmin")
column(ggplot(m, aes(c)) + geom_bar(aes(fill = a), position = "dodge"), "xmin")
column(ggplot(m[1:3, ], aes(1:3, mpg)) + geom_col(width = c(0.2, 0.4, 0.6)), "xmin")
column(b + geom_point(aes(colour = a), position = position_dodge(0.8)), "xmin")
column(b + geom_bar(stat = "summary", fun.y = "median"), "y")
column(b + stat_summary(geom = "point", fun.y = "median"), "y")
column(b + geom_boxplot(coef = NULL), "ymin")
column(b + geom_boxplot(size = 2), "linewidth")
column(b + geom_smooth(aes(group = 1), method = "lm"), "x")
column(ggplot(m, aes(c, a)) + geom_bin2d(), "xmin")
round(max(layer_data(h + geom_density(kernel = "g"))$density), 4)
sort(unique(layer_data(p + geom_density_2d(aes(colour = a), n = 20, adjust = 1:2))$level))
column(p + geom_label(aes(label = cyl), label.size = NA), "x")
column(p + geom_point() + theme_bw(22), "size")
column(p + geom_line() + theme_bw(base_line_size = 3), "linewidth")
column(p + geom_point() + facet_wrap(m$c), "PANEL")
layer_scales(ggplot(data.frame(k = 1:3, y = 4:6), aes(k, y)) + geom_point() +
  facet_wrap(~k, dir = "v", scales = "free"), 1, 3)$y$range$range
coloured <- p + geom_point(aes(colour = hp))
column(coloured + scale_colour_gradientn(colours = c("red", "blue"), values = 1:0), "colour")
column(coloured + scale_colour_gradient(low = c("blue", "green"), high = "red"), "colour")
column(p + geom_point(aes(colour = c)) + scale_colour_manual(values = c("red", NA, "blue")), "colour")
column(p + geom_point() + scale_x_continuous(limits = c(3, 4), oob = rescale_none), "x")
column(b + annotate("rect", xmin = 0.5, xmax = 1.5, ymin = 0, ymax = 9) + geom_point(), "x", 2)
column(ggplot(m[1:3, ], aes(1:3, -mpg)) + geom_col(), "y")
column(ggplot(m, aes(c, after_stat(count * as.numeric(fill)), fill = factor(am, 1:0))) + geom_bar(position = "dodge"), "y")
nrow(layer_data(ggplot(m, aes(wt, am * hp / 100, group = vs)) +
  geom_smooth(aes(y = ifelse(vs == 1, am, 2)), method = "glm", method.args = list(family = binomial))))
column(p + stat_summary_bin(fun = mean, bins = 4, geom = "bar", width = 0.2), "xmin")

# Titles
get_labs(h + geom_histogram(bins = 5) + geom_density())$y
get_labs(ggplot(m, aes(sample = mpg)) + stat_qq() + stat_qq_line())$y
get_labs(p + geom_point() + labs(x = toupper))$x
get_labs(qplot(mpg, data = m, bins = 5))$y

# Forms that must not stop a script
days <- data.frame(t = as.Date("2020-01-15") + 30 * 0:23, y = 1:24)
invisible(ggplot_build(ggplot(days, aes(t, y)) + geom_line() +
  scale_x_date(breaks = "6 months", date_minor_breaks = "1 month") +
  scale_y_continuous(expand = 0, sec.axis = ~ . * 2) +
  annotate("segment", x = days$t[1], xend = days$t[9], y = 1, yend = 9, arrow = arrow(length = unit(0.02, "npc"))) +
  guides(colour = guide_legend(keywidth = 1, default.unit = "cm"), ) +
  theme(legend.position = 0, legend.justification = 1, plot.margin = unit(rep(0, 4), "null"), )))

alpha(c(a = "red", b = NA), 0.5)
percent(1:200 / 200, 1)[c(FALSE, FALSE, TRUE, FALSE)]
squish(c(-1, 5), c(0, NA))
label_value(data.frame(k = 1:2))
inspectdf::inspect_imb(data.frame(k = NA, u = "a"))
comma(12.345, accuracy = 0.25)
number(c(5, 500, 5000), scale_cut = c(a = 100, b = 1000))
label_wrap(5)(c("aa bb cc", NA))
date_format("%H")(as.POSIXct("2020-01-01 05:00", tz = "America/New_York"))
breaks_width("6 months")(range(days$t))
rescale(days$t[1:3])
unit(1:2, "in") * 2
gridExtra::arrangeGrob(u = p, v = p, w = p, ncol = 2, as.table = FALSE)
inspectdf::inspect_types(cbind(days, k = "a"))$type
inspectdf::inspect_cat(days)$common
