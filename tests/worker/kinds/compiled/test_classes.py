"""Whatever a compiler's jail says, it leads to classes or to a finding."""

from base64 import b64encode

from hypothesis import given
from hypothesis import strategies as st

from sandbox.jail.program import Ending, ScriptRun
from sandbox.jvm.jailed_jvm import Reply
from sandbox.jvm.request import Record, encoded
from worker.kinds.compiled.classes import Compiled, with_reply
from worker.kinds.compiled.sources import Sources

FILES = {"A.java": b"class A { public static void main(String[] a) {} }"}
SOURCES = Sources(FILES)
CLASSES = st.fixed_dictionaries(
    {
        "name": st.text(max_size=5),
        "source": st.sampled_from([*SOURCES.places.values(), "/elsewhere"]),
        "code": st.text(max_size=5) | st.binary(max_size=30).map(b64encode),
    }
)


@given(st.lists(CLASSES, max_size=2))
def test_forged_classes_are_never_a_fault_of_ours(classes):
    records = [Record(encoded("class", each.items()).encode()) for each in classes]
    reply = Reply(ScriptRun("program", "A.java", Ending.OK, b""), records)
    built = with_reply(Compiled(FILES, (), main_class="A"), reply, SOURCES, {})
    assert bool(built.jar) != any(each.blocks for each in built.findings)
