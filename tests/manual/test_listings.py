from helpers import ROOT
from tools.manual.listings import on_page_markdown


def test_a_link_to_an_example_becomes_its_code():
    code = (ROOT / "examples/gallery/snake.py").read_text("utf-8")
    assert code in on_page_markdown("[snake.py](../examples/gallery/snake.py)\n")


def test_a_title_goes_above_its_block():
    assert on_page_markdown('```python title="a.py"\nx\n```') == "`a.py`\n\n```python\nx\n```"
