"""R's modelling language, without R.

    import rformula as rf

    fit = rf.evaluate("lm(mpg ~ wt + hp, mtcars)")
    print(fit.summary())

Each name is imported on first use, so importing the package costs next to nothing.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rformula.interfaces.comparison import Comparison, compare
    from rformula.interfaces.estimators import Classifier, Regressor
    from rformula.interfaces.fitted import Fit
    from rformula.interfaces.magic import load_ipython_extension
    from rformula.interfaces.r_object import RObject
    from rformula.interfaces.session import Session, evaluate
    from rformula.interfaces.specs import ModelSpec, glm, lm, random_forest, rpart, spec, svm
    from rformula.values.errors import RError, RSyntaxError, RWarning, UnsupportedError

__version__ = "0.1.0"
__all__ = [
    "Classifier", "Comparison", "Fit", "ModelSpec", "RError", "RObject", "RSyntaxError", "RWarning",
    "Regressor", "Session", "UnsupportedError", "compare", "evaluate", "glm", "lm",
    "load_ipython_extension", "random_forest", "rpart", "spec", "svm",
]  # fmt: skip

_HOMES = {
    "interfaces.comparison": ("Comparison", "compare"),
    "interfaces.estimators": ("Classifier", "Regressor"),
    "interfaces.fitted": ("Fit",),
    "interfaces.magic": ("load_ipython_extension",),
    "interfaces.r_object": ("RObject",),
    "interfaces.session": ("Session", "evaluate"),
    "interfaces.specs": ("ModelSpec", "glm", "lm", "random_forest", "rpart", "spec", "svm"),
    "values.errors": ("RError", "RSyntaxError", "RWarning", "UnsupportedError"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"rformula.{module}"), name)
    raise AttributeError(f"module 'rformula' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
