"""An lm or glm fit as statsmodels' results object, for what statsmodels offers beyond R."""

from typing import TYPE_CHECKING, Any

import numpy as np
import statsmodels.api as sm

from rformula.values import UnsupportedError

if TYPE_CHECKING:
    from rformula.interfaces.fitted import Fit

_FAMILIES = {
    "gaussian": "Gaussian",
    "binomial": "Binomial",
    "poisson": "Poisson",
    "Gamma": "Gamma",
    "inverse.gaussian": "InverseGaussian",
}
_LINKS = {
    "identity": "Identity",
    "log": "Log",
    "logit": "Logit",
    "probit": "Probit",
    "cloglog": "CLogLog",
    "cauchit": "Cauchy",
    "sqrt": "Sqrt",
    "inverse": "InversePower",
    "1/mu^2": "InverseSquared",
}


def to_statsmodels(fit: "Fit") -> Any:
    if not fit.r_value.inherits("lm") or fit.r_value.inherits("mlm"):
        raise UnsupportedError("only lm and glm fits with one response have a statsmodels form")

    def field(name: str, default: float) -> Any:
        has_field = name in fit.keys() and fit[name] is not None  # noqa: SIM118
        return np.asarray(fit[name], float) if has_field else np.full(len(design), default)

    coefficients = fit.coef.dropna()
    design = fit._converted(fit._apply("model.matrix", fit))[coefficients.index]
    offset = field("offset", 0.0)
    if not fit.r_value.inherits("glm"):
        response = np.asarray(fit["model"].iloc[:, 0], float) - offset
        weights = field("weights", 1.0)
        if (weights == 1).all():
            return sm.OLS(response, design).fit(method="qr")
        used = weights > 0  # statsmodels would count the other rows as observations
        return sm.WLS(response[used], design[used], weights[used]).fit(method="qr")
    name, link = fit["family"]["family"], fit["family"]["link"]
    if name.removeprefix("quasi") not in _FAMILIES or link not in _LINKS:
        raise UnsupportedError(f"statsmodels has no family {name} with the link {link}")
    kind = getattr(sm.families, _FAMILIES[name.removeprefix("quasi")])
    weights = field("prior.weights", 1.0)
    used = weights > 0
    model = sm.GLM(
        field("y", 0.0)[used],
        design[used],
        kind(getattr(sm.families.links, _LINKS[link])()),
        offset=offset[used],
        var_weights=weights[used],
    )
    return model.fit(coefficients.to_numpy(), scale="X2" if name.startswith("quasi") else None)
