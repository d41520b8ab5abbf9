"""R's serialization format, of ``.rds`` and ``.RData`` files, as "R Internals" describes it."""

OUR_VERSION = 0x0405FF
"""The writer's version in our files. No R has it, so it tells whether R has rewritten a file."""

BUILTIN_MARK = "rformula.function"
"""The attribute of a closure that stands for one of our own functions."""
