x <- as.roman(c(1, 4, 1990, 3999, 4000, 4999, 5000, 0, NA, 2.7))
x
dput(x)
as.character(x)
format(x)
format(x[1:3], width = 6)
as.integer(x)
dput(as.roman(c(a = "xiv", b = "12", c = "", d = "IIII", e = "foo", f = NA)))
for (text in c("VIIII", "XXXX", "CCCC", "IIIII", "IC", "VX", "MMMM", "MMMMM", "IVI", "VV", "XCX", "DCCCC", " X", "1.5"))
  cat(text, as.integer(as.roman(text)), "\n")
all(as.integer(as.roman(as.character(as.roman(1:4999)))) == 1:4999)
four <- x[2]
four + 1L
four * four
four / 3
four * 2.5
four - 10
four + "II"
four^2
four %% 3
c(four > 2, four == "IV", four == 4, four < x[3])
rep(four, 2)
rev(x[1:3])
sort(x[3:1])
max(x[1:3])
range(x, na.rm = TRUE)
sum(x[1:3])
paste("Part", x[1:3])
data.frame(a = x[1:3])
as.roman(integer())
as.roman(TRUE)
c(x[1], x[2])
tryCatch(as.roman(factor(5)), error = conditionMessage)
