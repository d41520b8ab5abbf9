"""The functions that R's version of a package has and ours does not.

Calling one must not look like a slip in the script, which ``try`` would hide, nor reach another
package's function of that name.
"""

from collections.abc import Iterable

from rformula.runtime import registry
from rformula.runtime.r_exports import is_exported_in_r
from rformula.values import UnsupportedError

# Here R's function extends the one that it masks, which serves ordinary calls as well.
_SERVED_BY_ANOTHER = frozenset({
    "dplyr::as.tbl", "dplyr::is.tbl", "dplyr::tbl_df", "dplyr::vars", "lubridate::date",
    "mice::cbind", "mice::rbind", "plotly::last_plot", "pROC::cov", "pROC::var", "rlang::set_names",
})  # fmt: skip


def is_lacking(package: str, name: str) -> bool:
    if name in registry.packages().get(package, ()) or f"{package}::{name}" in _SERVED_BY_ANOTHER:
        return False
    if package in registry.STANDARD_PACKAGES and name in registry.functions():
        return False  # we keep a few in a neighbouring package
    return is_exported_in_r(package, name)


def lacking_error(packages: Iterable[str], name: str) -> UnsupportedError | None:
    """The error for a name that R would find in one of these packages."""
    package = next((package for package in packages if is_lacking(package, name)), None)
    if package is None:
        return None
    return UnsupportedError(
        f'could not find function "{name}"',
        hint=f"R's {package} has it, and rformula's does not.",
    )
