"""Every diagnosis of a Spark program in words: the evidence, then advice that spoils nothing."""

from worker.kinds.program.diagnosis.wording import Hints

_ONLY_THE_DRIVER = (
    "A task runs on another machine, and only the driver may use the session, the context, an RDD "
    "or a DataFrame. Join the two sets of rows, or collect the smaller one and broadcast it."
)
_SHOW_DRAWS = (
    "`show` draws a table for people to read, with borders, and cuts it short. This problem wants"
)
_LAZY = "A transformation such as `map` or `groupBy` only makes a plan, which an action must run."
_TEXT_ORDER = (
    "As text, 9 comes after 10. All that is read from a text file is text, and so is a CSV column "
    "with no schema. Turn it into a number before it is compared or sorted."
)
_COPIES = "A task runs in another process, with its own copy of each variable"

_WORDINGS = {
    "header-as-data": (
        "The first line of {input}, {header}, names the columns, but the program takes it for "
        "data. {evidence} Leave that line out, or tell Spark's CSV reader that there is a header."
    ),
    "header-as-data/unnamed": (
        "{column} is named in the first line of {input}, but Spark has taken that line for data, "
        "and calls the columns `_c0`, `_c1` and so on. Set the CSV reader's `header` option."
    ),
    "first-row-dropped": (
        "The answer is right when a header is put before the first line of {input}. That file has "
        "no header, so the program leaves out a row of data. Keep the first line."
    ),
    "quoted-commas": (
        "This splits at every comma, but {input} has fields such as {field}, with a comma inside "
        "quotes. {evidence} Use a CSV reader, which knows about quotes."
    ),
    "numbers-as-text": (
        "The answer is right when the numbers in {column} all have the same length, so the program "
        "compares them as text.{lines} " + _TEXT_ORDER
    ),
    "numbers-as-text/order": (
        "Every row is right, but they are sorted as text: {first} comes before {second}. As text, "
        "9 comes after 10. Sort by the number itself, and format it afterwards."
    ),
    "spark-in-a-task": "A function that runs in a task uses Spark itself. " + _ONLY_THE_DRIVER,
    "spark-in-a-task/named": "This runs in a task, and uses {name}, which is {sort}. "
    + _ONLY_THE_DRIVER,
    "changed-in-a-task": (
        "The function given to Spark here changes {name}, and the answer is right when it runs in "
        f"the driver. {_COPIES}, so the driver never sees the change. Return the values and let "
        "Spark combine them, or collect the rows first."
    ),
    "printed-in-a-task": (
        f"This prints in a task. {_COPIES} and its own output, so what it prints is no part of the "
        "answer. Collect the rows, and print them in the driver."
    ),
    "captured-late": (
        "The function given to Spark here uses {name}, which is set again before Spark sends the "
        "function to its tasks. The answer is right if it keeps the value that it has on this "
        "line. Bind that value now, as with a default argument: `lambda row, v=v: ...`."
    ),
    "result-unused": (
        "Nothing keeps the result of {name} here, and the answer is right when it is kept. An RDD "
        "or a DataFrame never changes: each operation gives a new one. Assign it to a variable."
    ),
    "hidden-builtin": (
        "Here {name} is Spark's function for columns, because the import on {line} hides Python's "
        "own. Import the module instead, as in `from pyspark.sql import functions as F`."
    ),
    "hidden-builtin/meant": (
        "Here {name} is Python's own function, which cannot work on a column. Use the one in "
        "`pyspark.sql.functions`."
    ),
    "not-associative": (
        "The answer changes with the number of partitions, and the function given to {name} goes "
        "by how values are grouped. From {values} it makes {left} if the first two are combined "
        "first, and {right} if the last two are. Spark combines partial results in any grouping, "
        "so either argument may be one. Carry along all that is needed, and finish afterwards."
    ),
    "zero-not-neutral": (
        "The answer changes with the number of partitions, and the start value of {name} is not "
        "neutral: combining {zero} with itself gives {doubled}. Spark starts from it again in "
        "every partition, so combining with it must change nothing."
    ),
    "partition-dependent": (
        "The answer is right when all the rows are in one partition, but a cluster uses several. "
        "{advice}"
    ),
    "partition-dependent/merge": (
        "The answer is right when {name} gets all its rows in one partition, but a cluster uses "
        "several. It makes a partial result in each, so look at how two of those are merged."
    ),
    "partition-dependent/call": (
        "The answer is right when {name} gets all its rows in one partition, but a cluster uses "
        "several. It works on each partition apart from the others, and only the first of them "
        "begins with the input's first line. Look at what happens once for each partition, and at "
        "how their results are put together."
    ),
    "show-for-rows": _SHOW_DRAWS + " the rows alone. Collect them, and print each one.",
    "show-for-rows/written": _SHOW_DRAWS
    + " the rows written to {path}. Use the DataFrame's `write`.",
    "show-cut-short": (
        "`show` leaves out all but the first rows: {footer}. Give it the number of rows to show."
    ),
    "never-writes": (
        "The program computes, but nothing in it {verb} a result, so there is no answer. {remedy}"
    ),
    "never-writes/lazy": "Spark ran no job, and the program gave no answer. " + _LAZY + " {remedy}",
    "never-writes/unfinished": (
        "This sets up a writer, but nothing makes it write. End it with `save(path)`, or with a "
        "method such as `csv(path)`."
    ),
    "never-writes/unreached": (
        "Spark ran no job, so the program never came to where it {verb} its result. Check that "
        "the function which holds that code is called, and that the program does not end early."
    ),
    "object-printed": (
        "The answer holds {text}, which names {sort} and does not give what is in it. {remedy}"
    ),
    "written-as-repr": (
        "Rows such as {actual} are written as the language shows {sort}, but this problem wants "
        "rows such as {expected}. Make each row into a string first."
    ),
    "header-written": (
        "The rows are right, but they come after a header, {header}, which this problem does not "
        "ask for. Leave it out."
    ),
    "header-missing": (
        "The rows are right, but this problem also asks for the header {header}. Write it first."
    ),
    "large-collect": (
        "{name} brought {size} to the driver, far more than the answer needs, and the program "
        "then ran out of {resource}. The driver is one process. Let Spark filter, join and "
        "aggregate, and collect only the result."
    ),
    "recomputed": (
        "The input had been read {times} times for this line when time ran out. Each action works "
        "out its rows again from the start, unless they are cached. Do the work in one pass, or "
        "`cache` what is used again."
    ),
}
hint = Hints(_WORDINGS)
