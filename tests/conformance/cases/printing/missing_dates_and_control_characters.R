# The mean of no dates is NaN, and control characters have no width.
summary(as.Date(NA))
summary(as.POSIXct(NA))
summary(data.frame(d = as.Date(c(NA, NA))))
summary(as.Date(character()))
summary(as.Date(c("2020-01-01", NA)))
nchar(c("\t", "a\nb", "\001", "\177", "\u0085", "\u00ad", "\u200b"), "width")
strtrim("a\tbcd", 2)
