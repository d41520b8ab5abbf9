# Meter readings with separate date and time columns, "?" for gaps.
raw <- "Date;Time;Active;Voltage
31/1/2007;23:58:00;0.326;243.15
31/1/2007;23:59:00;?;?
1/2/2007;00:00:00;0.324;243.32
1/2/2007;12:30:00;1.512;240.01
2/2/2007;06:15:00;3.68;238.9"
p <- read.table(text = raw, header = T, sep = ";", na.strings = "?", colClasses = c("character", "character", "numeric", "numeric"))
p$stamp <- strptime(paste(p$Date, p$Time), "%d/%m/%Y %H:%M:%S", tz = "UTC")
p$Date <- as.Date(p$Date, "%d/%m/%Y")
str(p)
p$stamp$hour
summary(p)
sub <- subset(p, Date >= "2007-02-01" & Date <= "2007-02-02")
sub
table(weekdays(p$Date))
diff(p$stamp)
range(p$stamp)
median(p$stamp)
tapply(p$Active, format(p$stamp, "%d %b"), mean, na.rm = T)
p[order(p$stamp, decreasing = TRUE), c("stamp", "Active")]
