"""Every diagnosis of an mrjob job in words: the evidence, then advice that gives no answer away."""

from typing import NamedTuple

from core.results.report import Finding
from worker.grading.diagnosis.hints import OUTPUT_ADVICE, SCHEDULE_RULES
from worker.kinds.mrjob.refusals import code

_COMBINER_RULE = (
    "Hadoop may run a combiner on any part of a key's values, any number of times or not at all. "
    "It must yield values like those that it reads, and lose nothing that the result needs."
)
_GENERATOR = "A key's values are a generator, which gives each value once."
_AS_LIST = "If they fit in memory, start with `values = list(values)`."

# By code, or by `code/variant` where one code has several wordings.
_MESSAGES = {
    "return-for-yield": (
        "{method} returns its result, and mrjob takes only the pairs that a method yields. "
        "Write `yield key, value` in place of `return`."
    ),
    "not-a-pair": (
        "{method} yields something other than one key and one value. To pass on several things, "
        "put them in a tuple, as in `yield key, (a, b)`. If no key is needed, use `None`."
    ),
    "method-arguments": (
        "mrjob gives a mapper `(self, key, value)`, where the first step's key is `None` and its "
        "value is a line. A combiner or a reducer gets `(self, key, values)`, and an `_init` or a "
        "`_final` only `(self)`."
    ),
    "method-called": "A step takes the method itself. Write {name} with no brackets after it.",
    "values-read-twice": (
        f"{{method}} reads its values again here, and gets none. {_GENERATOR} {_AS_LIST}"
    ),
    "values-not-a-list": f"{_GENERATOR} It has no length and no indexes. {_AS_LIST}",
    "tuple-became-list": (
        "{method} yields a tuple here, and the next method gets a list, since JSON has no tuples. "
        "{proof} Call `tuple(...)` on it where it is read."
    ),
    "not-json": (
        "What a method yields is passed on as JSON, which cannot hold {what}. Yield only strings, "
        "numbers, lists, and dicts whose keys are strings."
    ),
    "print-in-task": (
        "{method} prints here, and on Hadoop that goes among the pairs that the step passes on. "
        "{proof} Take it out, or add `file=sys.stderr`."
    ),
    "shared-state": (
        "{method} reads {name}, which is changed in the {earlier}. Each task is a process of its "
        "own, so that change never arrives here. Yield what a later method needs."
    ),
    "combiner-changes-answer": (
        "The answer is right when the combiner of step {step} is left out. " + _COMBINER_RULE
    ),
    "combiner-changes-answer/averages": (
        "The answer is right when the combiner of step {step} is left out. It divides, and a mean "
        "of means is not the mean. " + _COMBINER_RULE
    ),
    "combiner-changes-type": (
        "The combiner of step {step} reads {reads} and yields {yields}. " + _COMBINER_RULE
    ),
    "combiner-unsorts-values": (
        "The answer is right when the combiner of step {step} is left out. On Hadoop, values that "
        "have passed through a combiner are no longer sorted, whatever `SORT_VALUES` says."
    ),
    "reducer-count": (
        "The answer is right when step {step} has one reducer, and wrong with the {count} that it "
        "has. Each reducer sees only its own share of the keys, and runs its own `reducer_init` "
        "and `reducer_final`. Only pairs with the same key are sure to meet."
    ),
    "value-order": (
        "The answer is right for one order of each key's values, and wrong for another. "
        f"{SCHEDULE_RULES['value-order']} Sort them in the reducer, or set `SORT_VALUES = True`."
    ),
    "split-dependent": (
        "The answer is right when each input is read by one mapper, and wrong when it is split "
        "among several. Each mapper has its own variables and sees only a part: its first line "
        "need not be the file's first, and a total that it keeps covers only its part."
    ),
    "own-path": (
        "There is no {path} where the job runs. Its input comes to the first step's mapper, and "
        "its answer is what the last step yields. {files}"
    ),
}
_OUTPUT_ADVICE = {
    "separator": "mrjob writes a key and a value as JSON, unless `OUTPUT_PROTOCOL` says otherwise.",
    "extra-output": "All that the last step yields is its answer.",
}


class Place(NamedTuple):
    """A line in one of a job's methods."""

    file: str
    line: int | None
    method: str = ""


def hint(wording: str, place: Place | None = None, /, **evidence: object) -> Finding:
    """Words the hint for a code, or a `code/variant`, filling in its evidence."""
    method = code(place.method) if place else ""
    return Finding(
        code=wording.partition("/")[0],
        severity="hint",
        file=place.file if place else None,
        line=place.line if place else None,
        message=_MESSAGES[wording].format(method=method, **evidence).rstrip(),
    )


def for_a_job(finding: Finding) -> Finding:
    """Rewords a hint about the output alone, whose advice is for a script that prints."""
    if finding.code not in _OUTPUT_ADVICE:
        return finding
    message = finding.message.replace(OUTPUT_ADVICE[finding.code], _OUTPUT_ADVICE[finding.code])
    return finding.model_copy(update={"message": message})
