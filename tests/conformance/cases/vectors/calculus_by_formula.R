# Derivatives for Newton's method and the delta method.
f <- expression(x^3 - 2 * x - 5)
d1 <- D(f, "x")
d1
D(d1, "x")
x <- 2
for (i in 1:4) x <- x - eval(f) / eval(d1)
x
D(quote(exp(-x^2 / 2) / sqrt(2 * pi)), "x")
D(quote(a / (1 + exp(-b * (x - m)))), "b")
D(quote(log(x) * sin(x)), "x")
g <- deriv(~ x^2 + y^2, c("x", "y"))
g
x <- 1:2
y <- 3
eval(g)
h <- deriv(y ~ a * exp(b * x), c("a", "b"), function(a, b, x) NULL)
h(1, 0.5, 1:2)
deriv(~ a * exp(b * x) / (1 + exp(b * x)), c("a", "b"))
k <- deriv(~ x^2 * y, c("x", "y"), function.arg = TRUE, hessian = TRUE)
k(2, 3)
body(k)
