# Changes of clocks, and the less usual forms of arguments for times.
show <- function(x) withCallingHandlers(
  tryCatch(print(x), error = function(e) cat("Error:", conditionMessage(e), "\n")),
  warning = function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") })
zone <- "America/New_York"
D <- as.Date(c(a = "2020-01-31", b = "2020-06-15"))
as.Date(1, origin = "01/01/2000", format = "%d/%m/%Y"); as.POSIXct(1, "UTC", "2000-01-01")
seq(D[[1]], length.out = 2); weekdays(D, c(TRUE, FALSE)); julian(D); show(cut(D[0], "month"))
show(as.character(D, "%Y")); show(c(diff(D), NA)); ISOdate(2020, 1, 1, sec = NA)
as.character(as.POSIXct("2020-01-31 10:30:14.5", tz = "UTC") + 0:1, digits = 0)
L <- as.POSIXlt(c("2020-01-31 10:30", "2020-06-15 23:00"), tz = "Europe/Paris")
seq(D[[1]], by = "day", along.with = L)
L$mon <- L$mon + 5L; as.POSIXct(L); rev(L); length(L) <- 1; L
strptime("2020-03-08 02:30", "%F %R", tz = zone)

suppressMessages(library(lubridate))
eve <- as.POSIXct("2020-03-07 02:30", tz = zone)
eve + days(1); show(ymd_hm("2020-03-08 02:30", tz = zone)); make_datetime(2020, 3, 8, 2, 30, tz = zone)
interval(eve, eve + dhours(40)) / days(1)
time_length(interval(eve - days(28), eve + days(13)), "month")
twice <- force_tz(ymd_hm("2020-11-01 01:30"), zone); twice; floor_date(twice, "hour")
make_datetime(2020, 2, 30, 25); class(L + days(1)); with_tz("2020-01-01", "EST"); days(1) %m+% D[[1]]
show(as_date(c("01/02/2020", "2020-03-04", "2020-03-04 x"), format = c("%Y-%m-%d", "%d/%m/%Y")))
show(parse_date_time("1/2/20", "mdY")); show(floor_date("2020-01-15", "month"))
wday(D[[1]], week_start = "Monday"); leap_year("2020-01-01"); days_in_month(2); floor_date(D[[2]], "m")
x <- D[[1]]; mday(x) <- 1:2; x
ymd(c("on 2020-03-04", "2020-03-04 UTC")); ymd_hms("Mon 2020-03-02 10:00:00 PM or so"); as_date(c(a = eve))
as.Date(factor(c(a = "2020-01-01"))); str(setNames(replace(D[[1]] + 0:9, 2, NA), letters[1:10]))
