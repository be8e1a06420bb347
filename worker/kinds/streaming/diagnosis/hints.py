"""Every diagnosis of a pipeline in words: the evidence, then advice that gives no answer away.

A hint that names no script must not point at one in its wording either.
"""

from core.results.report import Finding
from worker.grading.diagnosis.hints import OUTPUT_ADVICE, OUTPUT_EVIDENCE
from worker.kinds.streaming.schedules import RULES

_COMBINER_RULE = (
    "Hadoop may run a combiner on any part of a key's values, any number of times. It must print "
    "lines of the form that it reads, and lose nothing that the final result needs."
)
_KEEP_KEYS = "Hadoop does not sort a combiner's output again, so keep every key and their order."

# By code, or by `code/variant` where one code has several wordings.
_EVIDENCE = {
    # What any of several scripts could cause.
    **OUTPUT_EVIDENCE,
    "value-order": (
        "The answer is right when each key's values arrive {order}, and wrong otherwise.{where} "
        "Hadoop sorts by key alone and promises no order among the values, though `sort` on a "
        "laptop seems to."
    ),
    "split-dependent": (
        "The answer is right when the input is read in one piece, and wrong when it is cut into "
        f"several splits. {RULES['split-dependent']}"
    ),
    "reducer-count": (
        "The answer is right when all the keys{where} stay together, and wrong when Hadoop shares "
        "them among {count} tasks, as this problem does."
    ),
    "combiner-mismatch": (
        "The answer is right when no lines are combined, and wrong when they are. A combined line "
        "has to be printed, and then read, as standing for all the lines that it replaces."
    ),
    "trailing-tab": (
        "The answer is right in a shell pipe. But Hadoop adds a tab to the end of any line that "
        "has none, so lines are passed on as {example}."
    ),
    "duplicate-keys": "{key} is printed {times} times, and should be {wanted}.",
    "no-output": "{count} went into the {phase} phase{where}, and nothing came out.",
    "unexpected-line": (
        "The crash comes on {example}, which an earlier script printed.{detail} The mistake may be "
        "in how this line is printed, or in how it is read."
    ),
    "loads-all-input/unplaced": (
        "The scripts pass on less data, so what is kept in memory grows with the input. Either "
        "more is kept than is needed, or too many lines are passed on, or share one key."
    ),
    # What a student's own pipeline could cause, as well as their scripts.
    "reducer-count/own": (
        "The answer is right when stage `{stage}` has one reducer, and wrong with the {count} that "
        "you gave it. Lines meet only if they have the same key, or the same fields that "
        "`partition` names. Compare these settings with what the stage's scripts print and expect."
    ),
    "row-order/own": (
        "The rows are right, but not their order. Stage `{stage}` has {count} reducers: each sorts "
        "only its own keys, and their part files are joined one after another."
    ),
    # What an experiment has traced to one script.
    "key-without-tab": (
        "This script prints no {tab}, as in {example}, so Hadoop takes the whole line as the key. "
        "{effect} Print a {tab} between the key and the value."
    ),
    "key-too-wide": (
        "This script prints keys such as {one} and {other}. To Hadoop they are different, so lines "
        "about {field} go to several reducers. Keep in the key only what the lines are grouped by."
    ),
    "key-case": (
        "This script prints keys that differ only in upper and lower case, such as {one} and "
        "{other}. To Hadoop they are different keys. The answer is right once they are the same."
    ),
    "stray-spaces": (
        "This script prints spaces around a field, as in {example}, and Hadoop keeps them. The "
        "answer is right without them. Remember that `print(a, b)` puts a space between its "
        "arguments."
    ),
    "extra-output/passed-on": (
        "This script prints {example}, and the answer is right once such lines are left out. All "
        "that a script prints is passed on as data: send anything else to `sys.stderr`."
    ),
    "duplicate-keys/passed-on": (
        "This script prints its last line twice: {example}. The answer is right with it once."
    ),
    "crash-caused-earlier": (
        "The crash comes of what this script prints.{detail} With a right one in its place, "
        "nothing crashes and the answer is right."
    ),
    "combiner-changes-answer": "{proof} " + _COMBINER_RULE + "{example}",
    "combiner-changes-keys": "{proof} It prints the key {key}, which it did not read. "
    + _KEEP_KEYS,
    "combiner-changes-keys/order": (
        "{proof} It prints the key {key} before {other}, though it read them the other way round. "
        + _KEEP_KEYS
    ),
    "combiner-loses-keys": (
        "{proof} It reads lines with the key {key}, and prints none.{where} A combiner sees only "
        "a part of each key's values, and must pass on all that the final result needs."
    ),
    "combiner-repeats": (
        "The answer is right when this combiner runs once, and wrong when it runs again on its own "
        "output. " + _COMBINER_RULE
    ),
    "last-key-missing": (
        "Only the last key's group is lost{example}. Look at what happens when the input ends: "
        "after the last key, no other comes to mark a change."
    ),
    "first-key-missing": (
        "Only the first key's group is lost{example}. Look at what happens before the key has "
        "changed for the first time."
    ),
    "loads-all-input": (
        "{evidence} A task should handle one line at a time, and keep only what it still needs."
    ),
}

ADVICE = {
    "value-order": "Make this script work for any order.",
    "split-dependent": (
        "Each run of this script sees only its own part of the input: its first line need not be "
        "the file's first, and a total that it keeps covers only its part."
    ),
    "reducer-count": "Each run of this script sees only its own share of the keys.",
    "combiner-mismatch": "Do not count on one line for each line that was mapped.",
    "trailing-tab": "Strip the tab from the lines that this script reads.",
    "duplicate-keys": "Print a key's result once, and only when all its lines have been read.",
    **OUTPUT_ADVICE,
    "no-output": (
        "Look in this script for a condition that is never true, an `except` that hides an error, "
        "or a function that is never called."
    ),
}
"""For the script that usually causes a symptom, once it is known to be the cause."""

CAUSE_IS_HERE = (
    "The cause is in this script: with a right one in its place, your others give the right answer."
)
"""For any other script that is found to be the cause."""

UNPLACED = {
    "value-order": "Only the key decides which lines arrive together, and in what order.",
    "reducer-count": "Lines are sure to meet only if they have exactly the same key.",
    "trailing-tab": "Put a tab between key and value, or strip it where the lines are read.",
    "duplicate-keys": "Follow it from script to script, to see where it is repeated or split up.",
    **OUTPUT_ADVICE,
    "no-output": (
        "Compare the lines that went in, such as {example}, with what is looked for in them. "
        "The mistake may be on either side."
    ),
}
"""For when the evidence names no script."""


def hint(
    wording: str,
    file: str | None = None,
    line: int | None = None,
    advice: str = "",
    /,
    **evidence: object,
) -> Finding:
    """Words the hint for a code, or a `code/variant`, filling in its evidence."""
    message = f"{_EVIDENCE[wording]} {advice}".strip().format(**evidence)
    code = wording.partition("/")[0]
    return Finding(code=code, severity="hint", file=file, line=line, message=message)
