# Least squares, ridge and principal components from their formulas.
X <- cbind(1, as.matrix(longley[, c("GNP", "Population")]))
y <- longley$Employed
b <- solve(t(X) %*% X) %*% t(X) %*% y
b
drop(b)
as.vector(b)
H <- X %*% solve(crossprod(X), t(X))
round(diag(H), 3)
s2 <- sum((y - X %*% b)^2) / (nrow(X) - ncol(X))
sqrt(diag(s2 * solve(crossprod(X))))
qr.coef(qr(X), y)
backsolve(qr.R(qr(X)), qr.qty(qr(X), y))
head(qr.resid(qr(X), y), 3)
qr.fitted(qr(X), y)[1:2]
qr(X)$pivot
qr(cbind(X, X[, 2]))$rank
Z <- scale(X[, -1])
sapply(c(0, 1, 10), function(l) solve(crossprod(Z) + l * diag(2), crossprod(Z, y)))
e <- eigen(cor(longley))
round(cumsum(e$values) / 7, 4)
round(e$vectors[, 1:2], 3)
sqrt(max(e$values) / e$values)
s <- svd(scale(USArrests))
s$d^2 / 49
round(s$v, 3)
diag(solve(cor(longley[1:4])))
det(cor(longley))
kappa(X)
tryCatch(solve(matrix(1:9, 3)), error = function(e) "singular")
dim(qr.Q(qr(X), complete = TRUE))
head(qr.X(qr(X)), 2)
P <- matrix(c(.9, .5, .1, .5), 2, dimnames = rep(list(c("sun", "rain")), 2))
Reduce(`%*%`, rep(list(P), 10))
v <- eigen(t(P))$vectors[, 1]
v / sum(v)
