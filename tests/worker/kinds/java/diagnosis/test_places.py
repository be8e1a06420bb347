"""Finding a hint's place in Java text."""

from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from worker.kinds.java.diagnosis.places import SourceText
from worker.kinds.program.diagnosis.places import Place

TEXT = """package films;
// class Rank { job.setCombinerClass(Rank.class);
class Top {
  String brace = "} class Rank {", path = "C:\\\\data";
  static class Ranker { void reduce() {} }
  static class Rank {
    char quote = '"'; /* "hidden" */
    void reduce() {}
  }
  void main() {
    one.setCombinerClass(Top.Rank.class);
    one.setReducerClass(Rank.class);
    two.setReducerClass(Rank.class);
  }
}
"""


def sources_of(content):
    source_of = dict.fromkeys(["films.Top", "films.Top$Rank", "films.Top$1"], "Top.java")
    built = SimpleNamespace(files={"Top.java": content}, scripts=["Top.java"], source_of=source_of)
    return SourceText(built)


@given(st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_method_is_found_in_its_own_class_past_comments_and_strings(line_end, encoding):
    sources = sources_of(TEXT.replace("\n", line_end).encode(encoding))
    assert sources.class_place("films.Top$Rank") == Place("Top.java", 6)
    assert sources.class_place("films.Top$Rank", "reduce") == Place("Top.java", 8)


def test_a_class_with_no_name_gets_only_its_file():
    assert sources_of(TEXT.encode()).class_place("films.Top$1") == Place("Top.java")


def test_a_call_is_placed_only_if_there_is_one():
    sources = sources_of(TEXT.encode())
    assert sources.call_with_class("setCombinerClass", "films.Top$Rank") == Place("Top.java", 11)
    assert sources.call_with_class("setReducerClass", "films.Top$Rank") is None


def test_literals_leave_out_comments():
    texts = [text for text, _ in sources_of(TEXT.encode()).literals()]
    assert texts == ["} class Rank {", "C:\\data"]
