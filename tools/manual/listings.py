"""A MkDocs hook, which puts each listing in the built site under its file's name."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The site has no examples/ to link to.
LINK = re.compile(r"^\[(.+)\]\(\.\./(examples/.+\.py)\)$", re.M)
# Without Pygments, a block with a title is not recognised as code.
TITLED = re.compile(r'^(```\w+) title="(.+)"$', re.M)


def listing(link: re.Match[str]) -> str:
    code = (ROOT / link[2]).read_text("utf-8")
    return f"`{link[1]}`\n\n```python\n{code}```"


def on_page_markdown(markdown: str, **context: object) -> str:
    return LINK.sub(listing, TITLED.sub(r"`\2`\n\n\1", markdown))
