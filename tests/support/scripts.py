"""Answers to the problem `copy`, one for each thing that may become of a submission."""

from tests.support.problems import copy_scripts

RIGHT = copy_scripts()
DISTINCT = copy_scripts(reducer="# There is nothing to add up.")
"""Right too. Unlike those of `RIGHT` its two scripts differ, so the page takes it unasked."""
FAILS_HIDDEN = copy_scripts(
    "import sys\nsys.stdout.writelines(r for r in sys.stdin if 'M' not in r)"
)
WRONG = copy_scripts(reducer="print('x')")
REJECTED = {"mapper.py": b"no shebang"}
FROM_WINDOWS = {name: text.replace(b"\n", b"\r\n") for name, text in DISTINCT.items()}
"""Rejected for its line endings, which can be mended."""
UNCLEAR = {"a.py": b"1", "b.py": b"2"}
"""Its names fit no role, so the sender is asked which is which."""
ODD = copy_scripts(
    "import sys\n# <script>alert('copied')</script>\n"
    "rows = [row[::-1].swapcase() for row in sys.stdin.read().splitlines() if len(row) < 999]\n"
    "for at in range(0, len(rows), 1):\n    print(''.join(reversed(rows[at])).swapcase())"
)
"""Right, and so unusual that two who send it are flagged as similar."""
