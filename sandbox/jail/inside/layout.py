"""Where things lie inside a jail, and the prefixes by which the outside knows our own output."""

SHIPPED_FOLDER = "/shipped"
"""The program's files as they are stored, read-only."""
WORKING_FOLDER = "/tmp/task"
"""As on a cluster, it is writable and holds each shipped file."""
CODE_FOLDER = "/job"
"""A link to the working folder, and the name under which tracebacks show scripts."""
COPIES_FOLDER = "/copies"
"""Takes the script's copy of each large file that it changes."""

USER = "hadoop"
HOME_FOLDER = "/tmp"
OUR_FILE_NAME = "<mapgrade>"
"""What a traceback calls all the code of this package."""
CRASH_PREFIX = b"reporter:mapgrade-crash:"
REFUSAL_PREFIX = b"reporter:mapgrade-refused:"

SHARED = "shared"
"""The launcher's first argument in a shared jail."""
MAX_REQUEST = 1 << 16
"""The most bytes in a message to a warden or to a shared jail."""
