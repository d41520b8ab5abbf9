# Rank limits, wide data and missing values.
p <- prcomp(iris[1:4], rank. = 2)
p
summary(p)
predict(p, iris[c(1, 51), ])
prcomp(mtcars, scale = TRUE)$rotation[1:2, ]
prcomp(t(USArrests), center = FALSE)$x
prcomp(mtcars[1:15, ], tol = 0.1)$x[1:2, ]
tryCatch(prcomp(iris), error = conditionMessage)
tryCatch(prcomp(airquality), error = conditionMessage)
q <- prcomp(~., airquality, na.action = na.exclude, scale. = TRUE)
head(q$x)
names(q)
q$call
predict(q, airquality[1:2, ])
prcomp(state.x77, scale. = TRUE)$rotation[1, ]
