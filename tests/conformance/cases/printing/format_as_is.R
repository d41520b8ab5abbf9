# Columns under I(), and matrix columns with empty names.
format(I(c(1.5,64,1/3,NA)))
format(I(factor(c("a","bb"))))
format(I(list(1/3,c(1.5,2),NULL,NA,y~x)))
format(I(matrix(c(1.5,2),1)))
data.frame(a=I(c(1.5,64,1/3,NA)),b=I(1:4))
d <- data.frame(a=1)
d$m <- matrix(1:3,1,dimnames=list(NULL,c("","","p")))
d
