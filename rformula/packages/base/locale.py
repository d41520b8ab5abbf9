"""The locale, which is English with UTF-8 or else C, and messages, which have no translations."""

from rformula.runtime.binding import Dots, r_function
from rformula.values import NULL, Character, Context, RError, RValue, as_character
from rformula.values.text.collation import Collation

_ENGLISH = "en_US.UTF-8"
_CATEGORIES = {
    "LC_CTYPE": _ENGLISH, "LC_NUMERIC": "C", "LC_TIME": _ENGLISH, "LC_COLLATE": _ENGLISH,
    "LC_MONETARY": _ENGLISH, "LC_MESSAGES": _ENGLISH, "LC_PAPER": _ENGLISH, "LC_NAME": "C",
    "LC_ADDRESS": "C", "LC_TELEPHONE": "C", "LC_MEASUREMENT": _ENGLISH, "LC_IDENTIFICATION": "C",
}  # fmt: skip
_SET_BY_ALL = ("LC_CTYPE", "LC_TIME", "LC_COLLATE", "LC_MONETARY")
_INSTALLED = (_ENGLISH, "en_US.utf8", "C", "C.UTF-8", "POSIX")


class _Settings(dict[str, str]):
    """The categories that the script has set."""


@r_function("Sys.getlocale")
def get_locale(ctx: Context, category: str = "LC_ALL") -> str:
    settings = _CATEGORIES | ctx.state(_Settings)
    if category == "LC_ALL":
        return ";".join(f"{name}={locale}" for name, locale in settings.items())
    if category not in settings:
        raise RError("invalid 'category' argument")
    return settings[category]


@r_function("Sys.setlocale")
def set_locale(ctx: Context, category: str = "LC_ALL", locale: str = "") -> str:
    """The C locale sorts by code point. Dates stay English, and text UTF-8."""
    get_locale(ctx, category)
    if locale and locale not in _INSTALLED:
        ctx.warn(f'OS reports request to set locale to "{locale}" cannot be honored')
        return ""
    chosen = "C" if locale == "POSIX" else locale or _ENGLISH
    ctx.state(_Settings).update(
        dict.fromkeys(_SET_BY_ALL if category == "LC_ALL" else [category], chosen)
    )
    ctx.state(Collation).by_code_point = get_locale(ctx, "LC_COLLATE").startswith("C")
    return get_locale(ctx, category)


@r_function("l10n_info")
def localization() -> dict[str, bool | str]:
    return {"MBCS": True, "UTF-8": True, "Latin-1": False, "codeset": "UTF-8"}


@r_function("gettext")
def gettext(dots: Dots, domain: RValue = NULL, trim: bool = True) -> Character:
    del domain, trim  # they only find the translation
    return Character.of([text for piece in dots for text in as_character(piece).data])


@r_function("ngettext")
def ngettext(n: int, msg1: str, msg2: str, domain: RValue = NULL) -> str:
    del domain  # it only finds the translation
    if n < 0:
        raise RError("invalid 'n' argument")
    return msg1 if n == 1 else msg2
