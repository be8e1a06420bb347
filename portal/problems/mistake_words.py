"""What staff are told of each finding and each failure. A test holds the list to the grader's."""

from core.results.report import Verdict

ON_HIDDEN_DATA = "hidden-"
"""Before a verdict's value, it names that failure in code that passed on visible data."""

CHECKS = {
    "bom": "A file starts with a byte-order mark, or is saved as UTF-16.",
    "chain": "The jobs of a chain are too many, or are numbered wrongly.",
    "compile-error": "The program does not compile.",
    "duplicate-class": "Two files declare the same class.",
    "forbidden": "The code uses a keyword, function or method that the problem rules out.",
    "import": "The code imports something that is not allowed, or was not handed in.",
    "job-setting": "The mrjob job has a setting that is not followed here.",
    "language": "The program is in a language that the problem does not take.",
    "line-endings": "A file has Windows or old Mac line endings.",
    "missing-file": "A script that the problem asks for is missing or empty.",
    "no-main": "The upload has no program that can be started.",
    "no-run": "The script never launches its mrjob job.",
    "no-steps": "The mrjob job has no mapper, reducer or steps.",
    "not-python": "A file is named as a script, but holds something else.",
    "notebook-skipped": "A notebook has lines that are not Python, which were skipped.",
    "own-resource": "The program reads a resource of its own project, which is not handed in.",
    "pipeline": "The student’s `pipeline.toml` has a mistake.",
    "several-mains": "Several classes could be the one to run.",
    "shebang": "A script’s first line is not the shebang that the problem asks for.",
    "syntax": "Python cannot read a script.",
    "too-complex": "The code is too large or too complex to be checked.",
    "unsupported": "The mrjob job asks for something that cannot be run here.",
    "unused-method": "The mrjob job has a method that none of its steps calls.",
}
CAUSES = {
    "answer-elsewhere": "The right answer is written, but not where the problem looks for it.",
    "captured-late": "A function reads a variable that has changed by the time Spark runs it.",
    "changed-in-a-task": "A task changes a variable of the driver’s, which never sees the change.",
    "combiner-changes-answer": "The combiner changes the answer, as a mean of means does.",
    "combiner-changes-keys": "The combiner prints other keys than it read, or in another order.",
    "combiner-changes-type": "The combiner gives values of another type than it takes.",
    "combiner-loses-keys": "The combiner prints nothing for some keys.",
    "combiner-mismatch": "The combiner and the reducer disagree on what passes between them.",
    "combiner-repeats": "The answer is wrong when the combiner runs twice.",
    "combiner-unsorts-values": "The combiner undoes the order of values that the reducer needs.",
    "crash-caused-earlier": "A script crashes on a wrong line that an earlier script printed.",
    "deep-recursion": "The code recurses too deeply.",
    "duplicate-keys": "A key or a row is printed more often than it should be.",
    "extra-output": "The right rows are printed among headings, blank lines or debugging lines.",
    "first-key-missing": "The reducer loses its first key.",
    "first-row-dropped": "The first row is dropped as a header, though the file has none.",
    "header-as-data": "The input’s header is read as a row of data.",
    "header-missing": "The answer lacks its line of column names.",
    "header-written": "The answer has a line of column names that is not asked for.",
    "hidden-builtin": "One of Spark’s functions is mixed up with Python’s of the same name.",
    "invisible-difference": "Rows look right, but have other characters or another encoding.",
    "key-case": "Keys that differ only in case are kept apart.",
    "key-too-wide": "The key holds too much, so related rows reach different reducers.",
    "key-without-tab": "No tab follows the key, so the whole line is taken as the key.",
    "large-collect": "The program collects far more into the driver than it needs.",
    "last-key-missing": "The reducer never prints its last key.",
    "loads-all-input": "A script reads or keeps all of its input at once.",
    "method-arguments": "A method of the job cannot take the arguments that mrjob gives it.",
    "method-called": "`steps()` calls a method in place of naming it.",
    "never-writes": "The program never writes or prints its result.",
    "no-empty-constructor": "A class that Hadoop must make has no constructor without arguments.",
    "no-output": "A script reads lines and prints none.",
    "not-a-pair": "A method yields something other than a key and a value.",
    "not-associative": "The function that reduces gives a result that depends on the grouping.",
    "not-json": "A method yields a value that JSON cannot hold.",
    "number-format": "The numbers are right, but are written or rounded otherwise.",
    "numbers-as-text": "Numbers are compared or sorted as text.",
    "object-printed": "The name of an object is printed in place of its rows.",
    "overrides-nothing": "A `map` or `reduce` method has the wrong signature, and is not called.",
    "own-path": "The code opens a path that exists only on its author’s computer.",
    "partition-dependent": "The answer depends on how the data is partitioned.",
    "print-in-task": "A task calls `print`, which mixes its text into the job’s data.",
    "printed-in-a-task": "The rows are printed inside tasks, and never reach the driver’s output.",
    "python-2": "The code crashes on something that only Python 2 has.",
    "quoted-commas": "Lines are split at commas that stand inside quotes.",
    "recomputed": "The same data is computed again and again, since nothing is cached.",
    "reducer-as-combiner": "The reducer is used as the combiner, where that changes the answer.",
    "reducer-count": "The answer is right with one reducer, and wrong with several.",
    "refused-command": "The code runs a shell command, which does nothing here.",
    "result-unused": "The result of a transformation is thrown away.",
    "return-for-yield": "A method returns its result in place of yielding it.",
    "reused-object": "The code keeps a key or value object that Hadoop then reuses.",
    "row-order": "The rows are right, but in the wrong order.",
    "separator": "The fields are right, but are separated otherwise.",
    "shared-state": "One phase sets a variable that another reads, though they share no memory.",
    "show-cut-short": "`show` prints only the first rows of the table.",
    "show-for-rows": "`show` prints a table, where plain rows are asked for.",
    "spark-in-a-task": "A task uses the session, the context, an RDD or a DataFrame.",
    "split-dependent": "The answer is wrong when the input is split among several mappers.",
    "stray-spaces": "A script prints stray spaces around its fields.",
    "trailing-tab": "A script trips over the tab that Hadoop adds to a line that has none.",
    "tuple-became-list": "The code expects a tuple, which JSON has turned into a list.",
    "type-mismatch": "A key or a value has another class than the job is set up for.",
    "unexpected-line": "A script cannot read a line that another printed.",
    "value-order": "The answer depends on the order in which a key’s values arrive.",
    "values-not-a-list": "A key’s values are used as a list, though they come one at a time.",
    "values-read-twice": "A key’s values are read again after they have run out.",
    "writable-out-of-step": "A writable’s `readFields` does not read what its `write` wrote.",
    "written-as-repr": "Rows are written as tuples, lists or `Row`s, with their brackets.",
    "zero-not-neutral": "A fold’s start value changes the result, once for each partition.",
}
_FAILURES = {
    Verdict.WRONG_ANSWER: "gives a wrong answer",
    Verdict.RUNTIME_ERROR: "crashes",
    Verdict.TIME_LIMIT: "runs out of time",
    Verdict.MEMORY_LIMIT: "runs out of memory",
    Verdict.OUTPUT_LIMIT: "prints or writes too much",
}
FAILURES = {
    **{
        verdict.value: f"The code {does} on visible data, and no cause was found."
        for verdict, does in _FAILURES.items()
    },
    **{
        ON_HIDDEN_DATA + verdict: f"The code fails no visible dataset, but {does} on hidden data."
        for verdict, does in _FAILURES.items()
    },
}
"""For a run whose failure has no hint."""
SENTENCES = CHECKS | CAUSES | FAILURES


def sentence_for(code: str) -> str:
    """Words a mistake. A stored run may have a code that this release no longer gives."""
    return SENTENCES.get(code, f"The grader reported `{code}`.")
