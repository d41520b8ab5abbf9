# logreg, polyreg, polr and cart under a seed.
library(mice)
set.seed(1)
ir <- iris
for (j in 1:5) ir[sample(150, 12), j] <- NA
for (s in 1:4) {
    i <- mice(ir, seed = s, print = FALSE)
    print(table(complete(i, "long")$Species))
    print(runif(1))
}
i$method
set.seed(2)
w <- transform(mtcars[1:6], cyl = ordered(cyl), v = mtcars$vs == 1)
w$cyl[c(2, 9, 20)] <- NA
w$v[c(1, 5)] <- NA
w$hp[7] <- NA
i <- mice(w, seed = 1, print = FALSE)
i$method
i$imp$cyl
i$imp$v
str(complete(i))
i <- mice(airquality, method = "cart", seed = 1, m = 2, print = FALSE)
i$imp$Solar.R
i <- mice(nhanes2, method = "cart", seed = 1, m = 2, print = FALSE)
i$imp$hyp
