"""The compiled loops that grow and use a tree.

In small nodes several predictors often cut off the same rows. Their gains are equal on paper and
differ in the last bit, and R takes the larger. So the order of every sum and product here is part
of the behaviour: tools/compare_rpart.py shows at once when a rearrangement changes a tree.
"""

from rformula.kernels import kernel

# These kernels allocate nothing. Reference counts would cost more than splitting a small node.
entry = kernel(_nrt=False)
inner = kernel(inner=True, _nrt=False)
inlined = kernel(inner=True, _nrt=False, forceinline=True)
