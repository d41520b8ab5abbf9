# A missing name stays missing when results are simplified.
names(sapply(c("a", NA), identity))
names(mapply(identity, c("a", NA)))
sapply(c("a", NA), is.na)
sapply(c("a", NA), toupper)
