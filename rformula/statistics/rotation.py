"""Rotating loadings towards simple structure."""

import numpy as np

from rformula.values import Array

_MAX_STEPS = 1000


def varimax_rotation(loadings: Array, normalize: bool, tolerance: float) -> Array:
    """Kaiser's criterion, climbed by the orthogonal matrix nearest to its gradient."""
    if normalize:
        loadings = loadings / np.linalg.norm(loadings, axis=1, keepdims=True)
    rotation, height = np.eye(loadings.shape[1]), 0.0
    for _ in range(_MAX_STEPS):
        rotated = loadings @ rotation
        gradient = loadings.T @ (rotated**3 - rotated * (rotated**2).mean(axis=0))
        left, values, right = np.linalg.svd(gradient)
        rotation = left @ right
        if values.sum() < height * (1 + tolerance):
            break
        height = values.sum()
    return rotation


def promax_rotation(loadings: Array, power: float) -> Array:
    """Hendrickson and White's oblique fit to a power of the varimax loadings."""
    orthogonal = varimax_rotation(loadings, True, 1e-5)
    rotated = loadings @ orthogonal
    fit = np.linalg.lstsq(rotated, rotated * np.abs(rotated) ** (power - 1), rcond=None)[0]
    return np.asarray(orthogonal @ fit * np.sqrt(np.diag(np.linalg.inv(fit.T @ fit))))
