# Making, indexing and editing tibbles.
library(dplyr)
library(tidyr)
library(tibble)
library(forcats)
d <- data.frame(g = c("b", "a", NA, "a", "b", "B"), f = factor(c("u", "v", "u", NA, "v", "u"),
    levels = c("v", "u", "w")), i = c(3L, 1L, NA, 1L, 5L, 2L), x = c(2.5, NA, 7, 4, -1, 4),
    l = c(TRUE, NA, FALSE, TRUE, TRUE, FALSE))
t <- as_tibble(d)
G <- group_by(t, g)
m <- mtcars[1:4, 1:4]
x <- 4
t[1, ]
t[, 1]
t[2:3, "x", drop = TRUE]
t[9, ]
t[[1, 1]]
t$zz
t[-1, -1]
G[1:2, ]
G[, 3]
G["g"]
head(G, 2)
u <- t
u$z <- 1
u[2, "i"] <- 9
u[["w"]] <- 6:1
u[is.na(u$x), "x"] <- 0
u
u <- G
u$g <- 1
u
names(u)[1] <- "h"
u
as.data.frame(G)
na.omit(G)
rbind(t, t)[7, ]
cbind(t, k = 1)
summary(t[3])
subset(t, l)
unique(t[5])
t[order(t$x), ]
split(t, t$l)
as.matrix(t[3:4])
merge(t, t[1:3], by = "i")[1, ]
t[t$l, ]
class(G[0])
transform(t, k = 1)
within(t, k <- 1)
t[3:4] * 2
tail(t, 2)
u <- t
u <- t
tibble(a = 1:2, b = a * 2, c = length(b))
tibble(1:2, x + 1)
tibble(a = 1, b = integer())
tibble(m[1:2])
tibble(a = 1, b = NULL)
as_tibble(list(a = 1:2, b = 1))
as_tibble(matrix(1:4, 2))
as_tibble(table(a = d$l))
as_tibble(1:2)
as_tibble(m, rownames = NA)
enframe(c(a = 1))
enframe(3:4, NULL, "v")
enframe(list(a = 1, b = 1:2))
deframe(d[c(1, 3)])
rownames_to_column(m)
rowid_to_column(t)
column_to_rownames(tibble(rowname = c("a", "b"), v = 1:2))
add_row(t, g = "k", .before = 2)
add_column(m, z = 1, .after = "mpg")
has_rownames(m)
tribble(~a, ~b, 1, 1:2, NA, 3)
lst(a = 1, b = a + 1)
add_row(m, hp = 1)
dput(tibble(a = 1))
dput(as_tibble(m[1:2, 1:2]))
tibble(a = 1, a = 2, .name_repair = "unique")
as_tibble(scale(m))
