# A data file without a header, padded after its commas.
txt <- c("39, State-gov, 77516, <=50K", "50, ?, 83311, >50K", "38, Private, 215646, <=50K", "")
a <- read.csv(textConnection(txt), h = F, strip.white = T, na.strings = "?", col.names = c("age", "work class", "weight", "y"), stringsAsFactors = T, skipNul = TRUE)
str(a); summary(a)
b <- read.table(text = txt, sep = ",", as.is = FALSE); levels(b$V2)
read.csv(text = "sex,ok\nF,T\nF,F", tryLogical = FALSE)$sex
read.csv(textConnection(txt), FALSE, ",", "", ".", TRUE)[1, ]
x <- scan(text = "1.5 2 NA\n4 5 6", quiet = TRUE); matrix(x, ncol = 3, byrow = TRUE)
read.fwf(textConnection(c(" 03JAN1990 23.4-0.4", " 10JAN1990 23.4-0.8")), c(-1, 9, 5, 4), col.names = c("week", "sst", "dev"))
count.fields(textConnection(txt), sep = ",")
