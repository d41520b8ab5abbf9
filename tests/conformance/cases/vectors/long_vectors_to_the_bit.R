# Sums, correlations and draws to the last bit, on vectors long enough for the compiled paths.
set.seed(1); p <- function(x) cat(sprintf("%.17g", x), "\n"); q <- function(x) cat(sprintf("%.11g", x), "\n")
x <- rnorm(3e5)*1e3; g <- sample(7,3e5,TRUE); m <- matrix(x,ncol=30); y <- x; y[c(5,900)] <- NA
for (k in 1:2) { p(c(sum(x),mean(x),var(x),cumsum(x)[c(77,3e5)],colMeans(m)[1:2],rowSums(m)[1:2],mean(y),var(y),sd(y,na.rm=TRUE),mean(g),var(g),tapply(x,g,mean),aggregate(y,list(g),sd,na.rm=TRUE)$x)); for(i in 1:100) mean(x) }
p(cov(rnorm(5),runif(5))); p(var(rnorm(5),runif(5)))
for (i in 1:30) p(c(cor(a <- rnorm(i+1), b <- runif(i+1)), cov(a,b), var(a), sample(i), sample(1000,2,TRUE), sample(32768,1), sample(32769,2), sample(70000,20,TRUE)[1], sample(1,1)))
suppressWarnings(p(c(cor(1:3,c(1,1,1)), cor(c(1,NA,3),1:3), cov(c(1,Inf,2),1:3), var(c(1,Inf)), var(1), mean(numeric()))))
q(lowess(x[1:3e4], sin(x[1:3e4]/500)+rnorm(3e4))$y[c(1,500,3e4)]); q(lowess(cars,f=.1)$y); u <- round(runif(60)*4); q(lowess(u,rnorm(60),f=.2)$y)
p(sum(qpois(runif(1e4),12))); q(sum(pbinom(g,9,.3,lower.tail=FALSE,log.p=TRUE)))
s <- paste0("k",sample(c(1:300,NA),2e4,TRUE)); s[9] <- NA; p(c(length(unique(s)),sum(which(duplicated(s,fromLast=TRUE))),sum(match(s,c("k7",NA)),na.rm=TRUE),order(s)[1:3],anyDuplicated(s,fromLast=TRUE)))
print(strsplit(c(a="a--b-","",NA,"-"),"-"))
f <- lm(mpg~wt,data.frame(mtcars,row.names=NULL)); r <- resid(f); names(r)[2] <- "z"; print(r[1:3]); print(fitted(f)["20"]); print(identical(names(fitted(f)),as.character(1:32)))
a <- matrix(rnorm(60),10); b <- matrix(runif(40),10); p(cor(a,b)); p(cor(a))
