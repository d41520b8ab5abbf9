# A simulation of 3,000 t tests on 20 values each
# timed
mean(replicate(3000, t.test(rnorm(20), rnorm(20, 0.5))$p.value))
