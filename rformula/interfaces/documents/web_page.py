"""A report as one HTML page that needs no other file and runs no script.

The author's prose may hold HTML. What the code gives, which may come from data, never does.
"""

import base64
import html
import mimetypes
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import SLexer

from rformula.interfaces.documents.running import RanChunk, Report, joined
from rformula.values import Context

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { max-width: 54rem; margin: 2rem auto; padding: 0 1rem; color: #1f2328; background: #fff;
  font: 16px/1.55 system-ui, sans-serif; }
header p { margin: 0.2rem 0; color: #59636e; }
pre { padding: 0.6rem 0.8rem; overflow-x: auto; border: 1px solid #d8dee4; border-radius: 4px;
  font-size: 0.85rem; line-height: 1.35; }
pre.source { background: #f6f8fa; }
pre.message { color: #59636e; }
pre.warning { color: #7d4e00; background: #fff8e6; }
pre.error { color: #a40e26; background: #fff0f0; }
figure { margin: 1rem 0; }
figcaption { color: #59636e; }
img { max-width: 100%; }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1rem 0; }
th, td { padding: 0.25rem 0.7rem; border-bottom: 1px solid #d8dee4; }
"""


def web_page(ctx: Context, report: Report, name: str) -> str:
    prose, output = _markdown(ctx, allows_html=True), _markdown(None, allows_html=False)
    heading = [
        f"<{tag}>{prose.renderInline(text)}</{tag}>"
        for field, text in report.heading.items()
        for tag in ["h1" if field == "title" else "p"]
    ]
    links: dict[str, Any] = {}  # a reference may be defined after a later chunk
    prose.parse("\n\n".join(part for part in report.parts if isinstance(part, str)), links)
    body = [
        prose.render(part, links) if isinstance(part, str) else "\n".join(_chunk(part, output))
        for part in report.parts
    ]
    title = html.escape(html.unescape(report.heading.get("title", Path(name).stem)))
    style = _STYLE + "\n".join(HtmlFormatter().get_token_style_defs(".source"))
    return "\n".join([
        "<!DOCTYPE html>", "<html>", "<head>", '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{title}</title>", f"<style>{style}</style>", "</head>", "<body>",
        "<header>", *heading, "</header>", "<main>", *body, "</main>", "</body>", "</html>", "",
    ])  # fmt: skip


def _markdown(ctx: Context | None, *, allows_html: bool) -> MarkdownIt:
    """With a session, the images that the text names are put into the page."""
    markdown = MarkdownIt("commonmark", {"html": allows_html}).enable(["table", "strikethrough"])

    def image(renderer: Any, tokens: Any, place: int, options: Any, env: Any) -> Any:
        source = unquote(tokens[place].attrs["src"])
        kind = mimetypes.guess_type(source)[0] or ""
        if ctx is not None and not source.startswith("data:"):
            try:
                content = ctx.path(source).read_bytes() if kind.startswith("image/") else b""
            except (OSError, ValueError):
                content = b""
            if content:
                tokens[place].attrs["src"] = _data_url(kind, content)
            else:
                ctx.message(f"Note: '{source}' is not a local image, so the page leaves it out")
        return renderer.image(tokens, place, options, env)

    markdown.add_render_rule("image", image)
    return markdown


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _chunk(ran: RanChunk, markdown: MarkdownIt) -> Iterator[str]:
    options, pieces = ran.options, ran.pieces
    if options.results == "hold":
        pieces = sorted(pieces, key=lambda piece: piece.kind != "source")
    for piece in joined(pieces):
        if piece.kind == "source":
            code = highlight(piece.text, SLexer(), HtmlFormatter(nowrap=True))
            yield f'<pre class="source"><code>{code}</code></pre>'
        elif piece.kind == "markdown":
            yield markdown.render(piece.text)
        elif piece.kind == "plot":
            caption = html.escape(options.caption)
            image = f'<img alt="{caption or "Plot"}" src="{_data_url("image/png", piece.image)}">'
            yield f"<figure>{image}{caption and f'<figcaption>{caption}</figcaption>'}</figure>"
        else:
            prefix = options.comment and f"{options.comment} "
            text = "\n".join(prefix + line for line in piece.text.removesuffix("\n").split("\n"))
            yield f'<pre class="{piece.kind}"><code>{html.escape(text)}</code></pre>'
