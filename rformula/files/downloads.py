"""Files named by a URL."""

from pathlib import Path

from rformula.files.connections import FileConnection
from rformula.files.drafts import Drafts
from rformula.files.locations import temporary_name
from rformula.files.storage import write_bytes
from rformula.values import Context, RError

_SCHEMES = ("http://", "https://", "ftp://")
_DEFAULT_TIMEOUT = 60


def is_url(name: str) -> bool:
    return name.startswith(_SCHEMES)


def fetch(ctx: Context, url: str) -> bytes:
    """The content at a URL, waiting ``getOption("timeout")`` seconds at most for each part."""
    import http.client
    import urllib.parse
    import urllib.request

    ctx.path(".")  # a session without files has no URLs either
    address = urllib.parse.quote(url, safe="%/:=&?~#+!$,;'@()*[]")
    try:
        timeout = ctx.option("timeout") or _DEFAULT_TIMEOUT
        with urllib.request.urlopen(address, timeout=timeout) as response:
            return bytes(response.read())
    except (OSError, ValueError, http.client.HTTPException) as problem:
        reason = f"cannot open URL '{url}': {problem}"
        ctx.warn(reason)
        raise RError(f"cannot open the connection to '{url}'", hint=reason) from None


class UrlConnection(FileConnection):
    """Downloads into the session's temporary folder, when it is first read."""

    def __init__(self, ctx: Context, url: str, encoding: str = "") -> None:
        super().__init__(ctx.state(Drafts), Path(temporary_name(ctx, "url")), url, encoding)
        self.ctx, self.kind = ctx, "url"

    def open(self, mode: str) -> None:
        if not mode.startswith("r") or "+" in mode:
            raise RError("can only open URLs for reading")
        super().open(mode)

    def read_bytes(self) -> bytes:
        if not self.path.exists():
            write_bytes(self.path, self.description, fetch(self.ctx, self.description))
        return super().read_bytes()

    def write_bytes(self, data: bytes, *, append: bool = False) -> None:
        raise RError("can only open URLs for reading")
