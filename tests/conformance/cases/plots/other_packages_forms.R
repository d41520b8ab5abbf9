suppressMessages({library(lattice); library(pROC); library(forecast); library(ggplot2)})
d <- mtcars[1:20, ]; x <- d$wt; y <- d$mpg; g <- factor(d$cyl); h <- factor(d$vs)

# A panel function's subscripts count rows of the whole data.
show <- function(x, y, subscripts, groups) cat(subscripts, "of", length(groups), "\n")
xyplot(y ~ x, groups = g, panel = show, subset = x > 3.5)
xyplot(y ~ x, groups = g, panel = show, subset = -(1:17))
xyplot(y ~ x, panel = function(x, y, ...) print(names(list(...))), subscripts = TRUE)
xyplot(y ~ x | g, layout = c(1, 1, 2), panel = function(...) cat("panel\n"))
histogram(~y, breaks = function(x) 3, panel = function(type, ...) print(type))
xyplot(y ~ x, panel = function(...) stop("only this panel is lost"))
xyplot(y ~ g, xlim = c("a", "b", "c"), scales = list(cex = 1:2), smooth = "lm")

plot.roc(h, x, quiet = TRUE, partial.auc = c(1, 0.8), print.thres = "no")$auc
length(plot.roc(vs ~ wt, d, subset = mpg > 15, quiet = TRUE)$predictor)
lines.roc(h, y, quiet = TRUE)$auc
names(plot(naive(USAccDeaths), PI = FALSE, shadecols = "oldstyle"))
ts.plot(men = mdeaths, women = fdeaths)
boxplot(y ~ g, names = NULL)$names
names(trans3d(c(a = 1, b = 2), 1, 1, diag(4))$x)
colnames(rgb2hsv(1:2, c(a = 1, b = 2), 1:2))
scales::squish(c(-1, 2), NULL)
(ggplot(d) + theme(legend.position = "top"))$theme$legend.position
for (name in c("Blues", "Spectral", "Dark2", "Pastel1", "Set3")) {
  cat(suppressWarnings(RColorBrewer::brewer.pal(13, name)), "\n")
}
