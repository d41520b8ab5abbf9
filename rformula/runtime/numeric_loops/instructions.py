"""The machine's instructions. Each is a row: operation, target, and three operands."""

# A register holds a float64 and one of these kinds, in R's order of coercion.
LOGICAL, INTEGER, DOUBLE, UNUSABLE = range(4)

(
    MOVE, ADD, SUBTRACT, MULTIPLY, REMAINDER, QUOTIENT, MINIMUM, MAXIMUM, NEGATE, ABSOLUTE,
    DIVIDE, POWER, SQRT, EXP, LOG, SIN, COS, FLOOR,
    EQUAL, UNEQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, AND, OR, NOT,
    WHOLE, LOAD, STORE, JUMP, JUMP_UNLESS, HALT,
) = range(33)  # fmt: skip

BY_CALL = {
    ("+", 2): ADD, ("-", 2): SUBTRACT, ("*", 2): MULTIPLY, ("/", 2): DIVIDE, ("^", 2): POWER,
    ("%%", 2): REMAINDER, ("%/%", 2): QUOTIENT, ("-", 1): NEGATE, ("abs", 1): ABSOLUTE,
    ("min", 2): MINIMUM, ("max", 2): MAXIMUM, ("sqrt", 1): SQRT, ("exp", 1): EXP, ("log", 1): LOG,
    ("sin", 1): SIN, ("cos", 1): COS, ("floor", 1): FLOOR, ("==", 2): EQUAL, ("!=", 2): UNEQUAL,
    ("<", 2): LESS, ("<=", 2): LESS_EQUAL, (">", 2): GREATER, (">=", 2): GREATER_EQUAL,
    ("&", 2): AND, ("|", 2): OR, ("!", 1): NOT,
}  # fmt: skip

NO_COLUMN = -1
FINISHED, GAVE_UP = -1, -2
