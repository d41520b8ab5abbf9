"""The locale, which is always English with UTF-8, and messages, which have no translations."""

from rformula.runtime.binding import Dots, r_function
from rformula.values import NULL, Character, Context, RError, RValue, as_character

_ENGLISH = "en_US.UTF-8"
_CATEGORIES = {
    "LC_CTYPE": _ENGLISH, "LC_NUMERIC": "C", "LC_TIME": _ENGLISH, "LC_COLLATE": _ENGLISH,
    "LC_MONETARY": _ENGLISH, "LC_MESSAGES": _ENGLISH, "LC_PAPER": _ENGLISH, "LC_NAME": "C",
    "LC_ADDRESS": "C", "LC_TELEPHONE": "C", "LC_MEASUREMENT": _ENGLISH, "LC_IDENTIFICATION": "C",
}  # fmt: skip


@r_function("Sys.getlocale")
def get_locale(category: str = "LC_ALL") -> str:
    if category == "LC_ALL":
        return ";".join(f"{name}={locale}" for name, locale in _CATEGORIES.items())
    if category not in _CATEGORIES:
        raise RError("invalid 'category' argument")
    return _CATEGORIES[category]


@r_function("Sys.setlocale")
def set_locale(ctx: Context, category: str = "LC_ALL", locale: str = "") -> str:
    """Dates and sorting are always English. Another locale gets R's warning for a missing one."""
    is_english = locale.lower().startswith(("en_", "english")) or not locale
    if is_english or (locale in ("C", "POSIX") and category not in ("LC_ALL", "LC_COLLATE")):
        return locale or _ENGLISH
    ctx.warn(f'request to set locale to "{locale}" cannot be honored')
    return ""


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
    return msg1 if n == 1 else msg2
