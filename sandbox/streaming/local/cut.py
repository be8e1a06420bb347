"""Hadoop Streaming's rule for cutting a line into a key and a value."""

from collections.abc import Iterator

_ALL_BUT_TAB_AND_LF = bytes(set(range(256)) - set(b"\t\n"))


class Cut:
    """Cuts lines into key and value at the nth separator, and joins them again with another.

    Without `adds`, a line with no separator is left without one, as in a shell pipe.
    """

    def __init__(self, separator: str, key_fields: int, joiner: str, adds: bool = True) -> None:
        self.adds = adds
        self.separator = separator.encode()
        self.joiner = joiner.encode()
        self._after_bare_key = self.joiner if adds else b""
        self.key_fields = key_fields
        self.is_default = (separator, key_fields, joiner) == ("\t", 1, "\t")

    def pairs(self, lines: bytes) -> Iterator[tuple[bytes, bytes]]:
        """Yields each key, and all that follows it. A line with too few separators is all key."""
        for line in lines.split(b"\n")[:-1]:
            fields = line.split(self.separator, self.key_fields)
            if len(fields) > self.key_fields:
                yield (
                    line[: len(line) - len(fields[-1]) - len(self.separator)],
                    self.joiner + fields[-1],
                )
            else:
                yield line, self._after_bare_key

    def rejoined(self, lines: bytes) -> bytes:
        """Cuts and joins every line, so one without a separator gains Hadoop's trailing tab."""
        if self.is_default and not self.adds:
            return lines
        if self.is_default:
            if b"\t" not in lines:
                return lines.replace(b"\n", b"\t\n")
            # With only the tabs and line ends left, an empty line is one that had no tab.
            outline = lines.translate(None, _ALL_BUT_TAB_AND_LF)
            if not outline.startswith(b"\n") and b"\n\n" not in outline:
                return lines
        return b"".join([key + rest + b"\n" for key, rest in self.pairs(lines)])
