"""The file names of a chain, such as `map#.py`, in which `#` stands for a job's number."""

import re

NUMBER = "#"
MAX_NUMBER = 999


def is_numbered(name: str) -> bool:
    return NUMBER in name


def with_number(pattern: str, digits: str) -> str:
    """Gives one job's name for a file. A name without `#` stays as it is."""
    return pattern.replace(NUMBER, digits)


def digits_in(pattern: str, file: str) -> str | None:
    """Gives `01` for `map#.py` and `map01.py`, or None if the file does not fit the pattern."""
    if not is_numbered(pattern):
        return None
    before, _, after = map(re.escape, pattern.partition(NUMBER))
    found = re.fullmatch(f"{before}([0-9]{{1,3}}){after}", file)
    return found[1] if found else None


def number_in(pattern: str, file: str) -> int | None:
    """Gives the number of the job that a file is for, or None if it does not fit the pattern."""
    digits = digits_in(pattern, file)
    return None if digits is None else int(digits)
