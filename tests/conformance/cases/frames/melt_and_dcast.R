# reshape2's melt and dcast.
library(reshape2)
m <- mtcars[1:3, 1:3]
melt(m)
melt(iris[1:2, ])
melt(m, id.vars = "cyl", variable.name = "k", value.name = "v")
melt(m, id = 1:2)
melt(m, measure.vars = 2)
melt(cor(m[-2]))
melt(matrix(1:4, 2))
melt(table(a = c(1, 2, 2), b = c("x", "y", "y")))
melt(c(a = 1, b = 2))
A <- melt(airquality[c(4:6, 40), ], id = c("Month", "Day"), na.rm = TRUE)
A
dcast(A, Month ~ variable, mean)
dcast(A, Month + Day ~ variable)
dcast(A, Month ~ .)
dcast(mtcars, cyl ~ am + vs, sum, value.var = "hp")
str(melt(cor(m[-2]), varnames = c("p", "q")))
