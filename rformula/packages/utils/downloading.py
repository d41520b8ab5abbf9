"""``download.file``."""

from rformula.files.downloads import fetch, is_url
from rformula.files.storage import write_bytes
from rformula.runtime.binding import Interpreter, r_function
from rformula.values import Integer, RError


@r_function("download.file", visibility="invisible")
def download_file(
    ctx: Interpreter,
    url: str,
    destfile: str,
    method: str = "auto",
    quiet: bool = False,
    mode: str = "w",
    cacheOK: bool = True,
) -> Integer:
    """Save a URL's bytes unchanged."""
    del method, cacheOK  # each method gives the same bytes, and nothing is cached
    target = ctx.path(destfile)
    if not is_url(url):
        raise RError(f"scheme not supported in URL '{url}'")
    if not quiet:
        ctx.message(f"trying URL '{url}'")
    write_bytes(target, destfile, fetch(ctx, url), append=mode.startswith("a"))
    return Integer.of([0])
