import re
import subprocess
import sys

import pytest


@pytest.mark.parametrize("page", ["python.md", "tasks.md"])
def test_the_code_of_a_page_runs(root, page, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs" / page).read_text(), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True, timeout=120)
