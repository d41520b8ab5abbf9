# Complex NA and NaN as constants, the last bit of complex division, and sums of empty lists.
dput(NA_complex_)
dput(as.complex(NA))
dput(c(1i, NA))
dput(1i[2])
dput(complex(real = 1, imaginary = NaN))
dput(complex(real = Inf, imaginary = 1))
sprintf("%a", c(Re((3 + 0i) / (4 + 1i)), Im((1 + 2i) / (4 + 7i)), Re((1 + 2i) / (0.1 + 7i))))
c(1 + 1i, 0) / 0i
for (f in list(sum, prod, max)) print(tryCatch(f(list()), error = conditionMessage))
