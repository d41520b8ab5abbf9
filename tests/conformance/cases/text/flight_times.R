# Clock times kept as numbers, and time zones.
f <- data.frame(date = "2013-03-10", dep = c(517, 1533, 42), air = c(227, 160, 55))
f$t <- as.POSIXct(paste(f$date, sprintf("%04d", f$dep)), format = "%Y-%m-%d %H%M", tz = "America/New_York")
f$arr <- f$t + f$air * 60; f
format(f$arr, "%I:%M %p %Z", tz = "America/Los_Angeles")
f$gap <- difftime(f$arr, f$t, units = "hours"); round(f$gap, 1); mean(f$gap); summary(f); str(f$gap)
as.POSIXlt(f$t)$isdst
as.Date(f$t); trunc(f$t, "hours"); cut(f$t, "6 hours")
as.POSIXlt("10/03/2013", "UTC", format = "%d/%m/%Y")$wday
is.finite(as.POSIXlt(f$t)); "UTC" %in% OlsonNames()
write.csv(f[c("t", "gap")], row.names = FALSE)
