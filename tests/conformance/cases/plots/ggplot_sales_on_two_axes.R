library(ggplot2); library(scales)
sales <- data.frame(month = seq(as.Date("2021-01-01"), by = "month", length.out = 14), revenue = seq(12000, 90000, length.out = 14), margin = seq(.1, .36, by = .02))
ggplot(sales, aes(month)) + geom_col(aes(y = revenue), fill = alpha("steelblue", .6)) +
  geom_line(aes(y = margin * 2e5), colour = "red") +
  scale_y_continuous("Revenue", labels = dollar_format(scale = 1e-3, suffix = "K"), sec.axis = sec_axis(~ . / 2e5, name = "Margin", labels = percent)) +
  scale_x_date(breaks = date_breaks("3 months"), labels = date_format("%b %y")) +
  theme(axis.title.y.right = element_text(colour = "red"), plot.title = element_text(hjust = .3))
dollar(sales$revenue[1:3]); dollar(c(-2.5, 1234.567)); percent(sales$margin[1:3], accuracy = .1)
comma(c(1, 1000), trim = FALSE); scientific(c(0, 1234, 1e5, NA))
label_number(scale_cut = cut_short_scale())(c(0, 500, 1000, 1500, 2e6, 3.2e9))
number(c(-1234.5, 0, 2e6), style_positive = "plus", style_negative = "parens")
unit_format(unit = "K", scale = 1e-3)(c(1000, 2500))
percent(c(a = .123, b = NA, c = -.0001), 1)
breaks_width(3)(c(1, 10)); hue_pal(l = 40)(2); label_wrap(10)("a rather long category name")
