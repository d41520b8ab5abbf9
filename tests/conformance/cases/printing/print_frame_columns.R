# Frames with matrix, list, frame and classed columns.
d <- data.frame(a=c(1.5,NA),s=c("x",NA),f=factor(c(NA,"u")),l=c(TRUE,NA))
d
print(d,na.print="")
print(d,row.names=FALSE)
print(d,right=FALSE)
print(d,quote=TRUE)
print(d,row.names=c("p","q"))
print(d,max=4)
print(d,print.gap=3)
d[0,]
d[,0]
d[1,0]
data.frame()
dput(format(d))
format(d,nsmall=2)
format(d[0,])
print(mtcars[1:2,],digits=2,width=30)
print(d,3)
dput(format(mtcars[1:2,1:2]))
dput(format(iris[1:3,1:2]))
d$m <- matrix(1:4/3,2)
d$n <- matrix(1:2,2,dimnames=list(NULL,"z"))
d$o <- matrix(c("a","bbb","c","d"),2,dimnames=list(NULL,c("u","v")))
d$p <- list(1:20,NULL)
d$q <- data.frame(x=1:2,y=c("a","b"))
d$r <- I(list("a",letters))
d$t <- data.frame(z=1:2)
d$u <- matrix(1:2)
d
d[1,]
e <- data.frame(a=1:2)
e$l <- list(iris[1:2,1:2],list(a=1,b="x"))
e
e$l <- list(y~x,quote(a))
e
e$l <- table(c("a","b"))
e
e$l <- array(1:8,c(2,2,2))
e
e$l <- c(1i,2)
e
e$l <- as.raw(1:2)
e
e$l <- matrix(0,2,0)
e
format.money <- function(x,...) paste0("$",unclass(x))
e$l <- structure(1:2,class="money")
e
e$l <- structure(c(1.5,2),class="zz")
e
data.frame(`a b`="x\ny",b="q\"\\",check.names=FALSE)
setNames(data.frame(1,2),c(NA,""))
unname(data.frame(1,2))
data.frame(a=c("日本","x"))
