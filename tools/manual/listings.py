"""A MkDocs hook. The built site has no examples/, so a link to an example becomes its code."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINK = re.compile(r"^\[(.+)\]\(\.\./(examples/.+\.py)\)$", re.M)


def listing(link: re.Match[str]) -> str:
    code = (ROOT / link[2]).read_text("utf-8")
    return f"`{link[1]}`\n\n```python\n{code}```"


def on_page_markdown(markdown: str, **context: object) -> str:
    return LINK.sub(listing, markdown)
