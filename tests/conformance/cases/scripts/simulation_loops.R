## Lab 5 - simulation and gradient descent
set.seed(2020)
n <- 30; B <- 200
covered <- logical(B)
for (b in 1:B) {
  x <- rexp(n, rate = 1/2)
  ci <- t.test(x)$conf.int
  covered[b] <- ci[1] <= 2 & 2 <= ci[2]
}
mean(covered); ci
rolls <- replicate(500, sum(sample(1:6, 2, TRUE)))
table(rolls)/500
stem(rolls[1:40] + runif(40))
rle(as.vector(rbinom(12, 1, .5)))
X <- cbind(1, scale(trees$Girth), scale(trees$Height)); y <- trees$Volume
theta <- matrix(0, nrow = 3); iter <- 0; cost <- c()
repeat {
  err <- X %*% theta - y
  cost <- c(cost, sum(err^2)/(2*length(y)))
  theta <- theta - 0.1 * t(X) %*% err / length(y)
  iter <- iter + 1
  if (iter %% 50 == 0) cat("iter", iter, "\tcost", format(tail(cost, 1), nsmall = 3), "\n")
  if (iter > 1 && abs(diff(tail(cost, 2))) < 1e-6) break
}
print(list(theta = theta, iterations = iter, exact = drop(solve(crossprod(X), crossprod(X, y)))))
folds <- cut(sample(nrow(trees)), breaks = 5, labels = FALSE)
errors <- matrix(NA, 5, 3, dimnames = list(NULL, paste0("degree", 1:3)))
for (k in 1:5) for (d in 1:3) {
  fit <- lm(Volume ~ poly(Girth, d), data = trees, subset = folds != k)
  errors[k, d] <- mean((trees$Volume - predict(fit, trees))[folds == k]^2)
}
colMeans(errors)
grid <- expand.grid(n = c(10, 50), delta = c(.2, .8))
grid$power <- mapply(function(n, delta) power.t.test(n, delta)$power, grid$n, grid$delta)
grid
ecdf(rolls)(c(3, 7))
integrate(dnorm, -1.96, 1.96)
uniroot(function(r) 100*(1+r)^10 - 200, c(0, 1))$root
outer(1:3, 1:3, Vectorize(function(a, b) choose(a + b, a)))
h <- hist(rolls, plot = FALSE); h$counts
D(quote(x^2 * sin(x)), "x")
