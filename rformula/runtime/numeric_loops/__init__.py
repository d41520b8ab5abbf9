"""Long loops over plain numbers run on a small compiled machine.

A Python call costs more than a whole round of such a loop in R, so closures alone stay 15 to 30
times behind. `pacing` notices a long loop, `translation` turns the rest of it into instructions,
and `machine` runs them on copies of its variables. At anything out of the ordinary (an NA, an
overflow, a subscript out of range) the machine gives up, the copies are dropped, and the closures
carry on from where they were. So it needs to know only the ordinary case.
"""
