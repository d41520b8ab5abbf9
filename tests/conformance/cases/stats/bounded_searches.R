rb <- function(x) 100 * (x[2] - x[1]^2)^2 + (1 - x[1])^2
optim(c(-1.2,1),rb,method="L-BFGS-B")
optim(c(-1.2,1),rb,method="L-BFGS-B",lower=-2,upper=c(.7,2),control=list(maxit=5))
fl <- function(x) {p <- length(x); sum(c(1, rep(4, p-1)) * (x - c(1, x[-p])^2)^2)}; optim(rep(3,25),fl,method="L-BFGS-B",lower=2,upper=4)
optim(c(0,1),function(p) -sum(dnorm(precip,p[1],p[2],log=TRUE)),method="L-BFGS-B",lower=c(-Inf,.001))
nlminb(c(0,1),function(p) -sum(dnorm(precip,p[1],p[2],log=TRUE)),lower=c(-Inf,0))[1:3]
nlminb(c(-1.2,1),rb)$par
signif(nlm(function(p) -sum(dnorm(precip, p[1], p[2], log = TRUE)), c(36, 10), hessian = TRUE)$hessian[c(1, 4)], 4)
optim(numeric(0), function(p) 3, method = "L-BFGS-B")
