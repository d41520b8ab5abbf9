# The rarer forms of the drawing functions' arguments, and what those functions give back.
pdf(NULL)
d <- mtcars[1:20, ]; x <- d$wt; y <- d$mpg; g <- factor(d$cyl); h <- factor(d$am)
days <- as.Date("2020-01-01") + 0:19 * 20
said <- function(code) tryCatch({ code; "nothing" }, condition = conditionMessage)
plot(days, y); print(axis(1, days[2:1])); print(axis.Date(1, at = days[1:2]))
plot(x, y); print(axis(1, c(a = 3, b = 2))); said(axis(1, NA)); print(rug(g))
identify(x, y, pos = TRUE); locator(1); said(identify(x, 1:2))
abline(b = 2); said(abline(1:3)); said(points(x, y, pch = g)); said(points(x, y, pch = y > 20))
unlist(legend(c(2, 4), c(20, 30), c("a", "b"), lty = c(1, -1))$rect)
said(legend("top", "a", color = 2)); said(panel.smooth(x, 1)); strheight(c("a", NA)) > 0
curve(sin, add = NA)$x[1:2]
plot(1i + 1:3); par("usr")
print(plot(table(g)))
said(boxplot(y, color = 2)); boxplot(days)$stats; boxplot(cbind(x, y), plot = FALSE)
str(bxp(boxplot(y ~ g, plot = FALSE)))
print(barplot(cbind(mpg, wt) ~ cyl, aggregate(cbind(mpg, wt) ~ cyl, d, mean), beside = TRUE))
said(barplot(y, inside = TRUE)); said(dotchart(table(g))); said(hist(y, include.lowest = FALSE))
hist(days, "months", plot = FALSE); said(hist(days))
hist(days[1:2], "weeks", start.on.monday = FALSE)$breaks
print(spineplot(h ~ x, breaks = list(breaks = 2))); print(spineplot(g ~ h, ylevels = c(2, 1, 3)))
plot(density(y), panel.first = print(par("usr")))
matplot(x, y, panel.first = print(par("usr")))
filled.contour(volcano, plot.axes = print(par("usr")))
pairs(d[c("mpg", "hp")], log = 1, panel = function(...) print(c(par("xlog"), par("ylog"))))
ppoints(2.5); extendrange(days); extendrange(d[1:2]); said(nclass.scott(c(1, NA)))
adjustcolor(factor("red"), 0.5); hcl(c(10, NA)); colorRampPalette(c("red", "blue"))(2.5)
par(ask = TRUE); print(devAskNewPage(FALSE)); par("ask"); str(dev.size("px"))
pdf(NULL, paper = "a4r", width = 11, height = 8, compress = FALSE); dev.size()
corrplot::cor.mtest(d[1:2])$lowCI; said(corrplot::corrplot(diag(2), cl.lim = 0:1))
plot.ecdf(y, main = "a", ); said(acf(lh, ci = 1)); said(segments(g, 1, 2, 3))
boxplot.stats(g)$stats; said(corrplot::cor.mtest(iris))

library(rpart.plot)
classes <- rpart(Species ~ ., iris)
values <- rpart(mpg ~ wt + factor(cyl), mtcars, minsplit = 8)
prp(classes, 1, 101, TRUE, xsep = "/", prefix = c("a", "b"), varlen = 1, Margin = 0.1)$labs
for (u in 0:2) print(rpart.plot(values, extra = 101, under = TRUE, under.percent = u)$labs[1])
rpart.plot(values, digits = 0, box.palette = "-auto", snip = FALSE)$labs[1]
prp(classes, node.fun = function(x, labs, digits, varlen) paste(labs, x$frame$n, varlen))$labs
show <- function(x, labs, digits, varlen, faclen) print(labs)
prp(values, 4, digits = 4, right.split.prefix = "r", split.fun = show)
said(prp(classes, use.n = TRUE))
