# Making, relabelling and reordering factors.
g <- factor(c("lo", "hi", "mid", "hi", "lo", NA), levels = c("lo", "mid", "hi"))
as.integer(g)
levels(g)[2] <- "medium"
g
summary(g)
relevel(g, ref = "hi")
factor(g, levels = rev(levels(g)))
g[2] <- "other"
droplevels(g[g != "medium"])
g[, drop = TRUE]
addNA(g)
table(addNA(g))
nlevels(g)
is.na(g) <- 1
g
o <- ordered(c(1, 3, 2, 3), labels = c("S", "M", "L"))
o
o >= "M"
max(o)
range(o)
sort(o, decreasing = TRUE)
quantile(o, .5, type = 1)
as.numeric(as.character(factor(c(10, 20, 10))))
as.numeric(levels(factor(c(10, 20))))
c(g, factor("z"))
ifelse(g == "hi", 1, 0)
ifelse(is.na(g), "none", g)
rep(o, 2)
length(o) <- 6
o
gl(2, 3, labels = c("Control", "Treat"))
interaction(gl(2, 2), c("a", "b", "a", "b"), sep = "_")
with(InsectSprays, levels(reorder(spray, -count, median)))
factor(c(0, 1, 1), 0:1, c("No", "Yes"))
factor(c(TRUE, FALSE), labels = c("n", "y"))
levels(g) <- list(small = c("lo", "medium"), big = "hi")
g
factor(1:3, exclude = 2)
factor(mtcars$cyl, nmax = 5)[1:3]
cut(c(1, 50, 1000, 25000), c(0, 10, 1000, 1e5))
cut(1:10, 3, dig.lab = 2)
cut(1:5, quantile(1:5), include.lowest = T, ordered = T)
cut(c(5, 15), c(0, 10, 20), label = c("a", "b"))
findInterval(c(5, 15), c(0, 10, 20))
as.logical(factor(c("TRUE", "F")))
