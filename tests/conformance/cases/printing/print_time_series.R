# Time series by the calendar and as plain vectors.
mk <- function(x, s, f) structure(x, tsp=c(s, s+(NROW(x)-1)/f, f), class="ts")
AirPassengers
Nile
presidents
UKgas
lh
uspop
mk(1:3,2000.25,4)
mk(c(1.5,NA,3),2000+11/12,12)
mk(1:10,1,7)
print(mk(1:10,1,7),calendar=TRUE)
print(mk(1:5,1,4),calendar=FALSE)
mk(1:5,2000.1,4)
mk(1:3,2000,365.25)
mk(letters[1:3],1,1)
mk(letters[1:6],1,4)
mk(matrix(1:4,2,dimnames=list(NULL,c("a","b"))),2000,4)
mk(matrix(1:3),2000,4)
mk(matrix(1:3,dimnames=list(NULL,"a")),2000,1)
print(mk(pi*1:5,1,4),digits=3)
mk(1:5,1,0.5)
mk(1:6,9,4)
mk(matrix(1:8,4),9.5,4)
mk(c(a=1,b=2),1,1)
