"""Random variates by the published algorithms that R uses, so that seeded draws are R's.

Each algorithm spends a varying number of uniforms, so draws come one after another. A sampler
is a plain function ``(source, a, b)`` of two parameters that gives NaN for invalid ones. Python
runs it for a few draws, and numba compiles the same function for many.
"""
