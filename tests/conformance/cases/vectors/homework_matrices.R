# Matrix algebra as in a first course.
A <- matrix(c(2, 1, 1, 1, 3, 2, 1, 0, 0), nr = 3, byrow = T)
b <- c(4, 5, 6)
solve(A, b)
solve(A) %*% A
round(solve(A) %*% A, 10)
det(A)
t(A) %*% b
b %*% b
b %o% b
rownames(A) <- paste0("r", 1:3)
colnames(A) <- LETTERS[1:3]
A
solve(A)
sum(diag(A))
S <- crossprod(A)
e <- eigen(S)
e
e$vectors %*% diag(e$values) %*% t(e$vectors)
eigen(A)$values
svd(A)$d
chol(S)
chol2inv(chol(S))
qr(A)$rank
qr.solve(A, b)
norm(A, "F")
norm(A, type = "2")
kappa(A)
kappa(A, exact = TRUE)
rcond(A)
isSymmetric(S)
determinant(A)
upper.tri(A)
A[lower.tri(A)] <- 0
A
backsolve(A + diag(3), b)
forwardsolve(l = t(A) + diag(3), x = b)
diag(3)
diag(c(a = 1, b = 2))
diag(2, 2, 3)
mat.or.vec(2, 3)
mat.or.vec(3, 1)
kronecker(diag(2), matrix(1:4, 2))
cbind(A, total = rowSums(A))
rbind(A, mean = colMeans(A))
which(A > 1, arr.ind = T)
apply(A, c(1, 2), function(v) v * 2)
sweep(A, 2, colSums(A), "/")
scale(A)
outer(1:9, 1:9)
all.equal(A, t(A))
all.equal(A, c(A))
all.equal(c(A), A)
identical(A, t(t(A)))
La.svd(S)$vt
qr.Q(qr(S))
qr.R(qr(S))
