# 250,000 recursive calls of a small function
fib <- function(n) if (n < 2) n else fib(n - 1) + fib(n - 2)
# timed
fib(25)
