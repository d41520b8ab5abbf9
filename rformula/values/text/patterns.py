r"""R's two dialects of regular expression, on the ``regex`` package.

The default is POSIX's extended one: the longest alternative wins, a backslash inside brackets
stands for itself, and classes know accented letters. With ``perl = TRUE``, ``\w`` and its kin
are ASCII only.
"""

import contextlib
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import regex

from rformula.values.context import warn
from rformula.values.errors import RError, UnsupportedError

_SPACES = r"\t-\r \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000"
_ASCII_CLASSES = {
    "alpha": "A-Za-z", "digit": "0-9", "alnum": "A-Za-z0-9", "upper": "A-Z", "lower": "a-z",
    "space": r"\t-\r ", "blank": r"\t ", "punct": r"!-/:-@\[-`{-~", "print": " -~", "graph": "!-~",
    "cntrl": r"\x00-\x1f\x7f", "xdigit": "0-9A-Fa-f", "word": "A-Za-z0-9_", "ascii": r"\x00-\x7f",
}  # fmt: skip
_UNICODE_CLASSES = _ASCII_CLASSES | {
    "alpha": r"\p{Alphabetic}", "alnum": r"\p{Alphabetic}\p{Nd}", "upper": r"\p{Uppercase}",
    "lower": r"\p{Lowercase}", "space": _SPACES, "punct": r"\p{P}\p{S}\p{No}\xa0",
    "print": r"\P{Cc}", "graph": r"\p{L}\p{M}\p{N}\p{P}\p{S}\xa0", "cntrl": r"\p{Cc}",
}  # fmt: skip
# R looks for each further match in the rest of the string alone, so a word may start at \G.
_EXTENDED_ESCAPES = {
    "b": r"(?:\G|\Z|\b)", "B": r"(?:(?!\G|\Z)\B)", "<": r"(?:(?:\G|(?<!\w))(?=\w))",
    ">": r"(?:(?!\G)\M)", "d": "[0-9]", "D": "[^0-9]", "s": f"[{_SPACES}]", "S": f"[^{_SPACES}]",
    "e": r"\x1b", **{letter: "\\" + letter for letter in "wWafnrt123456789"},
}  # fmt: skip
_PERL_ESCAPES = {
    **{letter: rf"(?a:\{letter})" for letter in "wWdDsSbB"},
    "z": r"\Z", "Z": r"(?=\n?\Z)", "e": r"\x1b", "E": "", "h": r"[\t\p{Zs}]", "N": r"[^\n]",
}  # fmt: skip
_PERL_MEMBERS = {
    "w": "A-Za-z0-9_", "d": "0-9", "s": r"\t-\r ", "h": r"\t\p{Zs}",
    "W": r"\x00-/:-@\[-^`{-\U0010ffff", "D": r"\x00-/:-\U0010ffff",
    "S": r"\x00-\x08\x0e-\x1f!-\U0010ffff",
}  # fmt: skip
_SHARED_TOKENS = r"\\Q.*?(?:\\E|\Z)|\\x\{[0-9a-fA-F]+\}|\\x[0-9a-fA-F]{2}|\\."
_EXTENDED_TOKEN = re.compile(
    rf"{_SHARED_TOKENS}|\[\^?+\]?+(?:\[:\w+:\]|[^\]])*+\]|\(\?[-a-zA-Z]*[:)]|\(\?|\{{[\d,]*\}}|.",
    re.S,
)
_PERL_TOKEN = re.compile(
    rf"\\k<\w+>|{_SHARED_TOKENS}|\[\^?+\]?+(?:\[:\^?\w+:\]|\\.|[^\]])*+\]|.", re.S
)
_EXTENDED_MEMBER = re.compile(r"\[:\w+:\]|.", re.S)
_PERL_MEMBER = re.compile(rf"\[:\^?\w+:\]|{_SHARED_TOKENS}|.", re.S)
_EXTENDED_FAULTS = {
    "\\": "Trailing backslash", "[": "Missing ']'", "{": "Missing '}'", "(?": "Invalid regexp",
}  # fmt: skip
_CASE_CHANGES: dict[str, Callable[[str], str]] = {"U": str.upper, "L": str.lower, "E": str}
_CONTEXT = re.compile(r"\\[bBGKM]|\(\?<?[=!]")
_ANCHOR = re.compile(r"(?<!\[)\^|\\A")
# What `re` lacks or reads otherwise, and repeated groups, on which it can take exponential time.
_BEYOND_RE = re.compile(r"\\[bBGMpPwW]|\(\?[^:]|\)[*+{]")
_DOUBTFUL = re.compile(r"\|[^()]*\)[*?](?:(?:\[[^]]*\]|\\?.)[*?])+\Z")
_REPLACEMENT_PART = re.compile(r"\\(.?)|[^\\]+", re.S)


class Pattern(NamedTuple):
    compiled: Any
    is_plain: bool
    """Whether no match is empty or depends on where the search began."""

    is_doubtful: bool = False
    """Whether it ends as ``(a|b)*c?`` does, where R may prefer a later match that overlaps."""

    def refuse_overlaps(self, texts: Iterable[str | None]) -> None:
        for text in filter(None, texts) if self.is_doubtful else ():
            for found in self.matches(text):
                later = (
                    self.compiled.match(text, x) for x in range(found.start() + 1, found.end())
                )
                if any(other and other.end() > found.end() for other in later):
                    raise UnsupportedError(
                        f"rformula cannot tell which overlapping match in '{text}' R takes",
                        hint="Give perl = TRUE.",
                    )

    @property
    def search(self) -> Callable[..., Any]:
        return self.compiled.search  # type: ignore[no-any-return]

    def matches(self, text: str, *, from_end: bool = True) -> Iterator[Any]:
        """Without ``from_end``, no further search starts once the text is used up."""
        place = 0
        while (place < len(text) + from_end or not place) and (
            found := self.compiled.search(text, place)
        ):
            yield found
            place = found.end() + (found.start() == found.end())

    def substitution(
        self, replacement: str, every: bool, *, perl: bool = False
    ) -> Callable[[str], str]:
        r"""A function that replaces the first match or every one.

        \1 to \9 are groups, whose case \U and \L change in Perl.
        """
        parts = _replacement_parts(replacement, self.compiled.groups, perl)

        def replace(found: Any) -> str:
            return "".join([part(found[n] or "") if n else part for n, part in parts])

        if self.is_plain or not every:
            keeps_case = all(part is str for n, part in parts if n)
            pieces = (rf"\g<{n}>" if n else part.replace("\\", r"\\") for n, part in parts)
            template = "".join(pieces) if keeps_case else replace
            return functools.partial(self.compiled.sub, template, count=0 if every else 1)

        def substitute(text: str) -> str:
            pieces, end = list[str](), 0
            for found in self.matches(text):
                if pieces and found.end() == end:  # an empty match right after another
                    continue
                pieces.append(text[end : found.start()])
                pieces.append(replace(found))
                end = found.end()
            return "".join(pieces) + text[end:]

        return substitute

    def split(self, text: str) -> list[str]:
        """``strsplit``: after each piece, the search starts afresh in what is left."""
        pieces, search = [], self.compiled.search
        is_local = self.is_plain and not _ANCHOR.search(self.compiled.pattern)
        start = 0
        while start < len(text) and (found := search(text, start)):
            pieces.append(text[start : found.start()] if found.end() else text[0])
            text, start = (text, found.end()) if is_local else (text[max(found.end(), 1) :], 0)
        return pieces + [text[start:]] * (start < len(text))


@functools.lru_cache(maxsize=256)
def compile_pattern(
    source: str, *, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Pattern:
    flags = regex.IGNORECASE if ignore_case else 0
    if fixed:
        return Pattern(re.compile(re.escape(source)), bool(source))
    try:
        if perl:
            translated = "".join(map(_perl_token, _PERL_TOKEN.findall(source)))
        else:
            tokens = _EXTENDED_TOKEN.findall(source)
            translated = _extended(tokens)
            is_lazy = re.search(r"[*+?}]\?", translated)
            flags |= regex.DOTALL | (regex.POSIX if _has_rivals(tokens) and not is_lazy else 0)
        compiled = regex.compile(translated, flags | regex.VERSION0)
        if flags == regex.DOTALL and not _BEYOND_RE.search(translated):
            with contextlib.suppress(re.error):
                compiled = re.compile(translated, re.DOTALL)  # the same, and twice as fast
    except (regex.error, ValueError, KeyError) as problem:
        reason = "Unknown character class name" if isinstance(problem, KeyError) else str(problem)
        if perl:
            warn(f"PCRE pattern compilation error\n\t'{reason}'")
            raise RError(f"invalid regular expression '{source}'") from None
        warn(f"TRE pattern compilation error '{reason}'")
        raise RError(f"invalid regular expression '{source}', reason '{reason}'") from None
    is_plain = not _CONTEXT.search(translated) and not compiled.search("")
    return Pattern(compiled, is_plain, not perl and bool(_DOUBTFUL.search(source)))


def _has_rivals(tokens: list[str]) -> bool:
    """Whether the first match found may not be the longest: ``a|ab``, or ``a?(ab)?`` on "ab".

    Looking for the longest takes three times as long, and ``[0-9]+(x[0-9]+)?`` has no need of it.
    """
    if "|" in tokens or not re.search(r"[*+?}].*\(.*\)[*+?{]", "".join(tokens)):
        return "|" in tokens
    earlier: list[str] = []
    for token, first in itertools.pairwise(tokens):
        if token[0] == "(" and earlier:
            is_letter = re.fullmatch(r"\\\W|[^\\.[(]", first)
            if not is_letter or regex.match("(?is)" + "|".join(earlier), first[-1]):
                return True
        elif token[0] not in "()*+?{^$":
            earlier.append(_extended([token]))
    return False


def _extended(tokens: list[str]) -> str:
    parts: list[str] = []
    depth, previous = 0, "("
    for token in tokens:
        if token in _EXTENDED_FAULTS:
            raise ValueError(_EXTENDED_FAULTS[token])
        if token[0] in "*+?{":
            if previous in ("*", "+") and token != "?":
                raise ValueError("Invalid use of repetition operators")
            if token.startswith("{,"):  # R allows one repeat more than is written
                raise UnsupportedError(
                    f"rformula takes no {token} in a pattern", hint="Write {0,n}."
                )
            parts.append("(?:)" * (previous in ("(", "|")) + token)  # "*.csv" is allowed
        elif token[0] == "[":
            parts.append(_bracket(token, perl=False))
        elif token[0] == "\\":
            parts.append(_literal(token) or _EXTENDED_ESCAPES.get(token[1]) or re.escape(token[1]))
        else:
            parts.append(r"\Z" if token == "$" else r"\)" if token == ")" and not depth else token)
            depth = max(depth + (token[0] == "(") - (token[-1] == ")"), 0)
        previous = token
    if depth:
        raise ValueError("Missing ')'")
    return "".join(parts)


def _perl_token(token: str) -> str:
    if len(token) == 1:
        return token
    if token[0] == "[":
        if re.fullmatch(r"\[:\w+:\]", token):
            raise ValueError("POSIX named classes are supported only within a class")
        return _bracket(token, perl=True)
    if token.startswith(r"\k<"):
        return f"(?P={token[3:-1]})"
    return _literal(token) or _PERL_ESCAPES.get(token[1], token)


def _literal(escape: str) -> str | None:
    if escape[1] == "Q":
        return re.escape(escape[2:].removesuffix(r"\E")) or "(?:)"
    if escape[1] == "x" and len(escape) > 2:
        return re.escape(chr(int(escape[2:].strip("{}"), 16)))
    return None


def _bracket(token: str, *, perl: bool) -> str:
    opening = "[^" if token[1] == "^" else "["
    members = (_PERL_MEMBER if perl else _EXTENDED_MEMBER).findall(token[len(opening) : -1])
    parts = []
    for place, member in enumerate(members):
        if member.startswith("[:^"):
            parts.append(member)
        elif member.startswith("[:"):
            parts.append((_ASCII_CLASSES if perl else _UNICODE_CLASSES)[member[2:-2]])
        elif len(member) > 1:
            parts.append(_literal(member) or _PERL_MEMBERS.get(member[1], member))
        elif member == "-" and 0 < place < len(members) - 1 and len(members[place - 1]) == 1:
            is_chained = place > 2 and parts[-2] == "-"
            if not perl and (is_chained or members[place - 1] > members[place + 1]):
                raise ValueError("Invalid character range")
            parts.append(r"\-" if is_chained else "-")
        else:
            parts.append(member if member in "{}" else re.escape(member))
    return opening + "".join(parts) + "]"


def _replacement_parts(replacement: str, groups: int, perl: bool) -> list[tuple[int, Any]]:
    """Each is 0 and a text, or a group's number and the change to its case."""
    parts: list[tuple[int, Any]] = []
    change: Callable[[str], str] = str
    for found in _REPLACEMENT_PART.finditer(replacement):
        escaped = found[1]
        if escaped and escaped in "123456789":
            parts.append((int(escaped), change) if int(escaped) <= groups else (0, ""))
        elif escaped and perl and escaped in "ULE":
            change = _CASE_CHANGES[escaped]
        else:
            parts.append((0, found[0] if escaped is None else escaped))
    return parts
