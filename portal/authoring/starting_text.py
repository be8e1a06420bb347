"""What a file holds when it is started in the page."""

_SHEBANG = "#!/usr/bin/env python3\n"
_BY_PURPOSE = {
    "generator": (
        "# Run once for each input, as: SEED INPUT ARGS... It prints that input.\n"
        "import random\nimport sys\n\nrandom.seed(sys.argv[1])\n"
    ),
    "validator": (
        "# Run as: INPUT... It exits with 0 only if the inputs are valid.\n"
        "import sys\n\ninputs = sys.argv[1:]\n"
    ),
    "checker": (
        "# Run as: ACTUAL EXPECTED INPUT... It prints accept or reject, and then any message.\n"
        "import sys\n\nactual, expected = sys.argv[1:3]\n"
        'sys.exit("This checker is not written yet.")\n'
    ),
}


def starting_text(name: str, purpose: str) -> bytes:
    """Gives a script its shebang and a note on how it is run. Any other file starts empty."""
    start = _BY_PURPOSE.get(purpose.partition(":")[0])
    if start is None and not (purpose == "solution" and name.endswith(".py")):
        return b""
    return (_SHEBANG + (start or "")).encode()
