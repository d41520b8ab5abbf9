# Exact and approximate intervals, with ties, zeroes and levels out of reach.
set.seed(1)
a <- round(rnorm(12, 5), 2)
b <- round(rnorm(12, 6), 2)
u <- c(1, 2, 2, 3, 5, 5, NA, 8, 0)
v <- c(2, 2, 4, 6, 7, NA, 9, 9, 3)
big <- rnorm(120)
big2 <- rnorm(100, 0.3)
A <- c("two.sided", "less", "greater")
for (al in A) {
    print(wilcox.test(a, b, al, conf.int = TRUE))
    print(wilcox.test(u, v, al, conf.int = TRUE))
}
for (al in A) {
    print(wilcox.test(a, mu = 5, alternative = al, conf.int = TRUE))
    print(wilcox.test(u, v, al, paired = TRUE, conf.int = TRUE))
}
for (al in A) {
    print(wilcox.test(big, alternative = al, conf.int = TRUE))
    print(wilcox.test(big, big2, al, conf.int = TRUE, correct = FALSE))
}
wilcox.test(1:3, conf.int = TRUE)
wilcox.test(1:2, 3:4, conf.int = TRUE)
wilcox.test(c(1, 1, 2), conf.int = TRUE)
wilcox.test(c(0, 0))
wilcox.test(c(1, 1), c(1, 1))
wilcox.test(big, big2, exact = TRUE)
wilcox.test(1, 2)
wilcox.test(u, mu = 2, conf.int = TRUE)
