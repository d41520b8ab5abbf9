library(forecast); tr <- window(AirPassengers, end=c(1958,12)); checkresiduals(HoltWinters(tr, .3, .1, .2), plot=FALSE)
checkresiduals(stlf(tr), plot=FALSE); head(residuals(stlf(tr)));stlf(tr)$method
checkresiduals(ar(lh), plot=FALSE)
w<-ts(as.numeric(co2),frequency=365.25/7); s<-snaive(w,54); s$mean[c(1:2,52:54)]; s$fitted[51:55]; s$model$sigma2; (s$upper-s$mean)[c(1,52:54),1]; length(snaive(w)$mean)
te <- window(AirPassengers, start=1959); f <- snaive(tr, h=24); accuracy(f, AirPassengers); accuracy(f$mean, te); accuracy(as.numeric(f$mean), te); accuracy(f, ts(as.numeric(te)[1:3], start=1959, frequency=12), test=1:2)
stlf(w,2); length(stlf(w)$mean); head(fourier(w,2),2); decompose(w)$figure[1:3]; stl(w,"per")$time.series[1,]
d<-decompose(w,"mult"); tail(d$seasonal,2); sum(is.na(d$seasonal)); d$trend[26:28]; length(d$figure)
v<-ts(as.numeric(co2),frequency=30.6); stl(v,7)$win; stl(v,7)$time.series[1,]; stl(w,7)$win
arima(ts(as.numeric(lynx),frequency=4.6),c(1,0,0),c(1,0,0))$arma; nsdiffs(w); coef(tslm(w~trend))
head(residuals(stlf(tr,lambda=0))); residuals(forecast(stl(tr,"per")))[1:3]
