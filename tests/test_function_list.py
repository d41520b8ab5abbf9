import runpy
from pathlib import Path

TOOL = Path(__file__).parent.parent / "tools" / "list_functions.py"


def test_the_page_of_functions_is_current():
    tool = runpy.run_path(str(TOOL))
    is_current = tool["PAGE"].read_text(encoding="utf-8") == tool["page"]()
    assert is_current, "docs/functions.md is stale: run python tools/list_functions.py"
