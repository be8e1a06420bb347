"""A problem's `libraries`: resolved with Maven, pinned, and found again as jars."""
