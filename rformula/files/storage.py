"""Bytes and text on disk, with R's error messages. A file is replaced whole or not at all."""

import codecs
import contextlib
import importlib
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from rformula.values import RError, warn

USUAL_LEVEL = 6
_PIECE = 1 << 20
COMPRESSION_SUFFIXES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_SIGNATURES = {b"\x1f\x8b": "gzip", b"\xfd7zXZ\0": "lzma"} | {
    b"BZh%d1AY&SY" % level: "bz2" for level in range(1, 10)
}
_ENCODINGS = {
    "": "utf-8", "native.enc": "utf-8", "unknown": "utf-8", "utf-8-bom": "utf-8",
    "ucs-2le": "utf-16-le", "ucs-2be": "utf-16-be", "ucs-2": "utf-16", "latin-9": "iso8859-15",
}  # fmt: skip


@contextlib.contextmanager
def opening(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        reason = f"cannot open file '{name}': {problem.strerror}"
        warn(reason)
        raise RError("cannot open the connection", hint=reason) from None


def read_bytes(path: Path, name: str) -> bytes:
    """A file's content, unpacked if it is compressed. ``name`` is what errors call it."""
    with opening(name):
        data = path.read_bytes()
    for signature, module in _SIGNATURES.items():
        if data.startswith(signature):
            try:
                return bytes(importlib.import_module(module).decompress(data))
            except Exception as problem:  # each module has error classes of its own
                raise RError(f"the compressed file '{name}' is damaged: {problem}") from None
    return data


def write_bytes(
    path: Path,
    name: str,
    data: bytes,
    *,
    append: bool = False,
    compression: str | None = None,
    level: int = USUAL_LEVEL,
) -> None:
    """Replace a file atomically, or add to its end. ``compression`` is gzip, bz2 or lzma."""
    if compression:
        settings = {
            "gzip": {"compresslevel": level, "mtime": 0},
            "bz2": {"compresslevel": max(level, 1)},
            "lzma": {"preset": level},
        }
        data = importlib.import_module(compression).compress(data, **settings[compression])
    with opening(name):
        if path.exists() and not path.is_file():  # a device or pipe stays in place
            with path.open("ab") as stream:
                stream.write(data)
        elif append:
            _extend(path, data)
        else:
            _replace(path.resolve(), io.BytesIO(data))


def write_stream(path: Path, name: str, source: IO[bytes]) -> None:
    """Replace a file atomically with what is left of a stream, a piece at a time."""
    if path.exists() and not path.is_file():
        write_bytes(path, name, source.read())
    else:
        with opening(name):
            _replace(path.resolve(), source)


def _extend(path: Path, data: bytes) -> None:
    """Add all of the data or none, so that a full disk leaves no half line."""
    with path.open("ab", buffering=0) as stream:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[stream.write(rest) :]
        except BaseException:
            if written := len(data) - len(rest):
                stream.truncate(stream.tell() - written)
            raise


def draft_for(path: Path) -> Path:
    """A new, empty file beside this one, with its permissions."""
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    if path.exists():
        path.open("ab").close()  # a read-only file is refused, not renamed over
    draft.touch(exist_ok=False)
    if path.exists():
        draft.chmod(path.stat().st_mode)
    return draft


def _replace(path: Path, source: IO[bytes]) -> None:
    draft = draft_for(path)
    try:
        with draft.open("wb") as stream:
            while piece := source.read(_PIECE):
                stream.write(piece)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def codec_name(encoding: str) -> str:
    """Python's name for an encoding that R code names."""
    try:
        name = codecs.lookup(_ENCODINGS.get(encoding.lower(), encoding)).name
        "".encode(name)
    except LookupError:
        raise RError(f"unsupported conversion from '{encoding}' to ''") from None
    return name


def decode(data: bytes, encoding: str, name: str, *, skip_nul: bool = False) -> str:
    """A file's text, without a byte order mark and with "\\n" at the end of lines."""
    advice = 'Give its encoding, such as fileEncoding = "latin1" or "UTF-16".'
    codec = codec_name(encoding)
    label = "UTF-8" if codec == "utf-8" else encoding
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as problem:
        line = data.count(b"\n", 0, problem.start) + 1
        message = f"line {line} of '{name}' is not {label} text. {advice}"
        raise RError(message) from None
    if skip_nul:
        text = text.replace("\0", "")
    elif "\0" in text:
        raise RError(f"'{name}' is not {label} text: it has nul bytes. {advice}")
    return normalised(text)


def normalised(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encode(text: str, encoding: str = "") -> bytes:
    try:
        return text.encode(codec_name(encoding), "surrogateescape")
    except UnicodeEncodeError as problem:
        raise RError(f"'{text[problem.start]}' cannot be written as {encoding}") from None
