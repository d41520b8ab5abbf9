# reshape from wide to long and back.
w <- data.frame(id = 1:2, g = c("a", "b"), x.1 = 3:4, x.2 = 5:6, y.1 = c(1.5, 2), y.2 = 7:8)
L <- reshape(w, direction = "long", varying = 3:6)
L
reshape(w, direction = "long", varying = list(3:4, 5:6), v.names = c("p", "q"), times = c("u",
    "v"), timevar = "t", idvar = "g")
reshape(w[-1], direction = "long", varying = c("x.1", "x.2"), v.names = "x", drop = "y.1")
reshape(L, direction = "wide", v.names = c("x", "y"))
reshape(w, direction = "long", varying = c(3, 5, 4, 6), v.names = c("y", "x"))
reshape(w, direction = "long", varying = list(3:4))
reshape(w, direction = "long", varying = 3:4, idvar = c("id", "g"), new.row.names = 1:4)
head(reshape(Indometh, v.names = "conc", idvar = "Subject", timevar = "time", direction = "wide"),
    2)
reshape(aggregate(mpg ~ cyl + am, mtcars, mean), idvar = "cyl", timevar = "am", direction = "wide",
    sep = "_")
