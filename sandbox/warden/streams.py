"""Meters what a script writes, and keeps the little that a report needs."""

from sandbox.jail.inside.layout import CRASH_PREFIX, REFUSAL_PREFIX

# Enough for the whole list of calls that Python prints after a fatal signal.
STDERR_CARRIED = 32 << 10
REPORTER_LINE_MAX = 1024
_LONG_RANGE = range(-(2**63), 2**63)


class BreachError(Exception):
    """A script went past a limit. The argument is the name of the script run's ending."""


class Meter:
    """Counts the bytes and lines of one stream against their limits."""

    def __init__(self, ending: str, max_bytes: int, max_lines: int) -> None:
        self.ending = ending
        self.max_bytes = max_bytes
        self.max_lines = max_lines
        self.size = self.lines = 0

    def count(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self.lines += chunk.count(b"\n")
        if b"\r" in chunk:  # Hadoop ends a line at a lone CR too
            self.lines += chunk.count(b"\r") - chunk.count(b"\r\n")
        if self.size > self.max_bytes or self.lines > self.max_lines:
            raise BreachError(self.ending)


class LineGauge:
    """Refuses an overlong line. No chunk is longer than the limit, so its ends are enough."""

    def __init__(self, max_length: int) -> None:
        self.max_length = max_length
        self.unfinished = 0

    def measure(self, chunk: bytes) -> None:
        first = chunk.find(b"\n")
        if self.unfinished + (len(chunk) if first < 0 else first) > self.max_length:
            raise BreachError("line")
        if first < 0:
            self.unfinished += len(chunk)
        else:
            self.unfinished = len(chunk) - chunk.rfind(b"\n") - 1


class ErrorLog:
    """The end of stderr, with Hadoop's `reporter:` lines taken out and added up."""

    def __init__(self, max_counters: int) -> None:
        self.max_counters = max_counters
        self.counters: dict[tuple[bytes, bytes], int] = {}
        self.status = b""
        self.crash_record = b""
        self.called_system = False
        self.tail = b""
        self.unfinished = b""

    def add(self, chunk: bytes) -> None:
        text = self.unfinished + chunk
        end = max(text.rfind(b"\n"), text.rfind(b"\r")) + 1
        self.unfinished = text[end:][:REPORTER_LINE_MAX]
        text = text[:end]
        if b"reporter:" in text:
            lines = map(self._without_our_record, text.splitlines(True))
            text = b"".join(line for line in lines if not self._take_reporter_line(line))
        self.tail = (self.tail + text)[-STDERR_CARRIED:]

    def close(self) -> None:
        """Takes in a last line that has no end."""
        if self.unfinished:
            self.add(b"\n")

    def _without_our_record(self, line: bytes) -> bytes:
        """Takes a record of the launcher's off a line, and returns the rest.

        A record may follow a line that the script left unfinished.
        """
        if CRASH_PREFIX in line:
            line, _, record = line.partition(CRASH_PREFIX)
            self.crash_record = record[:REPORTER_LINE_MAX].rstrip(b"\n")
        elif REFUSAL_PREFIX in line:
            line = line.partition(REFUSAL_PREFIX)[0]
            self.called_system = True
        else:
            return line
        return line + b"\n" if line else b""

    def _take_reporter_line(self, line: bytes) -> bool:
        """Acts on a `reporter:` line, and returns whether it was one."""
        line = line[:REPORTER_LINE_MAX]
        if line.startswith(b"reporter:counter:"):
            self._increment(line.removeprefix(b"reporter:counter:").strip().rstrip(b","))
        elif line.startswith(b"reporter:status:"):
            self.status = line.removeprefix(b"reporter:status:").strip()
        return line.startswith(b"reporter:")

    def _increment(self, request: bytes) -> None:
        """Adds to a counter, given `group,name,amount`. Anything else is ignored."""
        fields = request.split(b",")
        if len(fields) != 3:
            return
        group, name, amount = fields
        digits = amount[1:] if amount.startswith((b"+", b"-")) else amount
        if not digits.isdigit() or int(amount) not in _LONG_RANGE:
            return
        if (group, name) not in self.counters and len(self.counters) == self.max_counters:
            raise BreachError("counters")
        self.counters[group, name] = self.counters.get((group, name), 0) + int(amount)
