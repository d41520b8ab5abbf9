# Parsing dates by the order of their parts, and taking them apart.
show <- function(expr) {
  value <- withCallingHandlers(
    tryCatch(expr, error = function(e) paste("Error:", conditionMessage(e))),
    warning = function(w) {
      cat("Warning:", conditionMessage(w), "\n")
      invokeRestart("muffleWarning")
    }
  )
  dput(value)
}
suppressMessages(library(lubridate))
show(ymd(c("2020-01-02","20200102","200102","2020/1/2","2020 Jan 2nd","x",NA,"","2020-02-30","2020-01-02 10:00")))
show(ymd(20200102))
show(dmy(c("1/2/2020","01022020","1 February 20","1st of Feb 2020","01FEB2020")))
show(mdy(c("July 4, 1976","Sunday, July 4th 1976")))
show(ymd(factor("2020-01-02"),tz="Asia/Tokyo"))
show(ymd("x"))
show(ymd_hms(c("2020-01-02 03:04:05","2020-01-02T03:04:05Z","2020-01-02T03:04:05+02:00","20200102030405","2020-01-02 3:04:05 PM", "2020-01-02 03:04:05 UTC")))
show(mdy_hm("1/2/2020 3:04",tz="Europe/Paris"))
d <- as.Date(c("2020-02-29",NA))
x <- as.POSIXct("2021-01-03 23:04:05",tz="America/New_York")
for (f in c("year","yday","second","week","isoweek","isoyear","day","mday","hour","minute","quarter","month","wday","leap_year","as_date")) {cat(f); show(get(f)(d)); show(get(f)(x))}
show(wday(d,label=TRUE))
show(wday(x,TRUE,FALSE,1))
show(month(d,TRUE))
show(month(3,TRUE,FALSE))
show(year("2020-03-04"))
show(floor_date(d,"month"))
show(floor_date(x,"week"))
show(make_date(2020,2,28:30))
show(with_tz(x,"UTC"))
show(force_tz(x,"UTC"))
show(as_date("2020-01-02 10:00:00"))
