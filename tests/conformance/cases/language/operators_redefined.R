# Operators and keywords are functions that a script may pass around or replace.
add_one <- function(x) x + 1
local({ `+` <- function(e1, e2) "mine"; 1 + 2 })
`+` <- function(e1, e2) paste(e1, e2)
add_one(1)
rm(`+`)
add_one(1)
sapply(list(1:3, 4:6), "[", 2)
sapply(list(list(a = 1), list(a = 2)), `[[`, "a")
do.call("if", list(FALSE, "yes", "no"))
Reduce(`&&`, list(TRUE, TRUE, FALSE))
sapply(1:2, `(`)
`{`(1, 2)
`[<-`(1:3, 2, 0L)
pick <- function(m, i, j) m[i, j]
pick(matrix(1:4, 2), , 2)
put <- function(m, i, j) { m[i, j] <- 0L; m }
put(matrix(1:4, 2), 1)
