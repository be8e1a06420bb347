"""Whatever a program writes among the launcher's records, they can be read."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.jail.program import Ending, ScriptRun
from sandbox.jvm.request import Record, encoded
from sandbox.program_jail.setup import HOME
from sandbox.spark.reading import read_reply

KINDS = "exit thrown cause condition python-error task-error job job-end stage stage-end jobs note"
KEYS = "code number job cause site frame type message json stage tasks key value input_records"
VALUES = st.text(max_size=30) | st.sampled_from(
    [
        *("1", "-1", "9" * 5000, "[" * 5000, "{}", "[]", "a at b:1", "a at b:²", "MemoryError"),
        *(f"1 f {HOME}/job.py", f"1 f {HOME}/other.py", "1 f job.py"),
    ]
)
FIELDS = st.lists(st.tuples(st.sampled_from(KEYS.split()), VALUES), max_size=6)
LINES = st.builds(encoded, st.sampled_from([*KINDS.split(), "write"]), FIELDS)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(LINES, max_size=12), st.sampled_from([Ending.OK, Ending.CPU]))
def test_no_record_fails_the_reading_or_lifts_a_limit(lines, ending):
    records = [Record(line.encode()) for line in lines]
    reply = read_reply(ScriptRun("program", "job.py", ending, b""), records, {"job.py"})
    assert ending is Ending.OK or reply.script_run.ending is ending
    assert all(isinstance(note, dict) for note in reply.notes)
    frames = reply.error.frames if reply.error else []
    assert all(frame.file == "job.py" for frame in frames if frame.is_own)
    assert all(stage.input_records >= 0 for job in reply.jobs for stage in job.stages)
