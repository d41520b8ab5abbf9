# Twenty ggplots of 340 rows into one PDF: histograms, boxes, violins and facets.
library(ggplot2)
set.seed(1)
d <- data.frame(x = rexp(340), y = rnorm(340), s = sample(letters[1:4], 340, TRUE), q = sample(4, 340, TRUE))
plots <- list(
  ggplot(d, aes(x)) + geom_histogram(aes(y = after_stat(density)), bins = 30) + geom_density() + geom_rug(),
  ggplot(d, aes(s, y)) + geom_boxplot() + geom_rug(),
  ggplot(d, aes(s, y)) + geom_violin() + geom_jitter(),
  ggplot(d, aes(x, s, colour = s)) + geom_point() + facet_wrap(~q)
)
# timed
pdf(tempfile(fileext = ".pdf"))
for (plot in rep(plots, 5)) print(plot)
invisible(dev.off())
layer_data(plots[[2]])$middle
