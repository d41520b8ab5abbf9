# Long loops over numbers, including those that meet an NA, an overflow or a longer vector late.
n <- 60000
s <- 0; k <- 0L; odd <- FALSE
for (i in 1:n) { s <- s + sqrt(i) * sin(i) / 3; k <- k + i %% 7L; odd <- !odd }
dput(list(s, k, odd, i))
x <- numeric(n); x[1] <- 1
for (i in 2:n) x[i] <- if (i %% 2 == 0 && x[i - 1] > 0) x[i - 1] * 0.5 + 1 else -x[i - 1] / 3
print(tail(x, 3), digits = 17)
m <- matrix(0L, 250, 200); kept <- m
for (r in seq_len(250)) for (c in 200:1) { if (c > r) next; m[r, c] <- r * c - max(r, 100L) }
dput(c(sum(m), sum(kept), r, c))
steps <- 0; v <- 27
repeat { steps <- steps + 1; v <- (v * 75 + 74) %% 65537; if (v == 27 || steps >= 1e5) break }
c(steps, v)
y <- as.numeric(1:n); y[n - 5] <- NA; total <- 0
for (value in y) total <- total + value
total
count <- 0
tryCatch(for (i in seq_along(y)) if (y[i] > 0) count <- count + 1, error = conditionMessage)
c(count, i)
big <- 0L
tryCatch(for (i in 1:70000) big <- big + i, warning = conditionMessage)
dput(c(big, i))
z <- integer(n)
for (i in 1:(n + 2)) z[i] <- if (i < n) i else i / 2
dput(tail(z, 4))
flags <- logical(n); j <- 0
while (j < n) { j <- j + 1; flags[[j]] <- j %/% 3 > 100 | j == 2 }
dput(c(sum(flags), j))
own <- function() { sqrt <- function(v) 1; s <- 0; for (i in 1:n) s <- s + sqrt(i); s }
own()
outer_total <- 5
local_copy <- function() { for (i in 1:n) outer_total <- outer_total + 1; outer_total }
c(local_copy(), outer_total)
