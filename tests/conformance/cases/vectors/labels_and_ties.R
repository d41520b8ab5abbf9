# Names and labels that results keep, and the order of ties in a quick sort.
errors <- resid(lm(dist ~ speed, cars))
boxplot.stats(errors)
boxplot.stats(errors, coef = 0)$out
boxplot.stats(table(mtcars$carb))$stats

counts <- table(cyl = mtcars$cyl, am = mtcars$am)
margin.table(counts, 1) %*% t(margin.table(counts, 2)) / sum(counts)
2 %*% margin.table(counts, 2)
tcrossprod(margin.table(counts, 2))

set.seed(1)
x <- setNames(c(sample(4, 24, TRUE), NA), LETTERS[1:25])
sort(x, method = "quick")
sort(x, decreasing = TRUE, method = "quick", index.return = TRUE)$ix
sort.int(x, method = "quick", na.last = TRUE)
sort.list(x, method = "quick", na.last = NA)
sort(c(3, NA, 5, 1, 4, 2), partial = 1, na.last = TRUE)

fails <- function(code) inherits(try(code, silent = TRUE), "try-error")
fails(order(x, method = "quick"))
fails(sort(x, partial = 1, decreasing = TRUE))
fails(ftable(Survived ~ Sex + Survived, Titanic))
fails(tapply(1:2, factor(1:2, 1:3), sum, default = integer()))
fails(deriv(head(~x, 1), "x"))
charmatch(c("me", "x"), "mean", nomatch = integer())
