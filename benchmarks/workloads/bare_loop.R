# The barest scalar loop, s <- s + i * 2, for 1e7 rounds
# timed
s <- 0
for (i in 1:1e7) s <- s + i * 2
s
