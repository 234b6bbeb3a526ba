"""Markdown, mathematics and Lean as HTML that needs no script. Raw HTML in the input is escaped."""

from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name


def mathematics(latex: str, display: str = "inline") -> Markup:
    """MathML, with nothing in it but mathematics."""
    root = convert_to_element(latex, display=display)
    for element in root.iter():
        element.attrib.pop("href", None)
    # The converter leaves character references in its text, and the serializer escapes them.
    return Markup(ElementTree.tostring(root, encoding="unicode").replace("&amp;#x", "&#x"))


def _dollars(content: str, options: Mapping[str, Any]) -> str:
    return mathematics(content, "block" if options["display_mode"] else "inline")


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(anchors_plugin, max_level=3)
_MARKDOWN.use(dollarmath_plugin, renderer=_dollars, double_inline=True)


def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


def inline_markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(text))


def lean(source: str, *, anchors: bool = False) -> Markup:
    """Highlighted source. With `anchors`, line `k` is numbered and has the id `L-k`."""
    formatter = HtmlFormatter(linenos="inline", linespans="L") if anchors else HtmlFormatter()
    return Markup(highlight(source, get_lexer_by_name("lean4", stripnl=False), formatter))


def highlighting_style() -> str:
    formatter: Any = HtmlFormatter(style="friendly")
    return "\n".join(formatter.get_token_style_defs(".highlight"))
