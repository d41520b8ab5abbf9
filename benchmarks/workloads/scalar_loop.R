# A scalar for-loop of 3e6 rounds with arithmetic and a branch
total <- function(n) {
  s <- 0
  for (i in 1:n) {
    if (i %% 3 == 0) s <- s + i * 0.5 else s <- s - 1
  }
  s
}
# timed
total(3e6)
