set.seed(8); x <- rgamma(60, 3, 2)
nll <- function(p) -sum(dgamma(x, p[1], p[2], log = TRUE))
o <- optim(c(shape = 1, rate = 1), nll, hessian = TRUE); o; sqrt(diag(solve(o$hessian)))
optim(c(1, 1), nll, method = "L-BFGS-B", lower = .01)[1:2]
optim(list(a = 1, b = 1), nll)$par
rb <- function(x) 100 * (x[2] - x[1]^2)^2 + (1 - x[1])^2
set.seed(1); optim(c(-1.2, 1), rb, method = "SANN", control = list(maxit = 500))
optim(c(-1.2, 1), rb, method = "BFGS", control = list(trace = 1))$counts
optim(c(-1.2, 1), rb, method = "BFGS", control = list(trace = TRUE, REPORT = 5, maxit = 12))$convergence
n <- nlminb(c(a = 2, b = 2), nll, lower = .01); round(n$par, 4); n$objective; n$convergence
optimize(function(l) sum(dexp(x, l, log = TRUE)), c(0, 5), maximum = TRUE)
uniroot(function(r) sum(c(-100, 30, 40, 50) / (1 + r)^(0:3)), c(0, 1), tol = 1e-9)$root
integrate(dnorm, -1.96, 1.96); integrate(function(t) t^2 * dexp(t, 2), 0, Inf)
integrate(function(t) t * rep(1, length(t)), 0, 3)$value
integrate(Vectorize(function(u) integrate(function(v) u * v, 0, u)$value), 0, 1)
integrate(dnorm, Inf, 0)
m <- nlm(nll, c(2, 2), hessian = TRUE); m$minimum; round(m$estimate, 3); round(m$hessian, 1); m$code
