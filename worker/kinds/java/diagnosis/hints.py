"""Every diagnosis of a Java program in words: the evidence, then advice that spoils nothing."""

from worker.grading.diagnosis.hints import SCHEDULE_RULES
from worker.kinds.program.diagnosis.wording import Hints, as_code

_SET_CLASSES = (
    "A job learns them from `setMapOutput{Part}Class`, or else from `setOutput{Part}Class`, and "
    "not from the mapper's declaration."
)
_SAME_FIELDS = (
    "`readFields` must read just what `write` wrote: the same fields, of the same types, in the "
    "same order."
)
_COMBINER_RULE = (
    "Hadoop may run a combiner on any part of a key's values, any number of times, and hands what "
    "it writes to the reducer as if a mapper had written it."
)

_WORDINGS = {
    "type-mismatch/written": (
        "The mapper writes {part}s of class {actual}, but the job is set up for {wanted}. The two "
        "must agree. " + _SET_CLASSES
    ),
    "type-mismatch/no-mapper": (
        "This job has no mapper of its own, so Hadoop passes on its input unchanged, with {part}s "
        "of class {actual}. The job is set up for {wanted}. If it should have a mapper, look for "
        "its `setMapperClass`."
    ),
    "type-mismatch/taken": (
        "{name} is declared to take {wanted}, but {giver} gives it {actual}. The two must agree, "
        "and the compiler cannot check that they do."
    ),
    "type-mismatch/combined": (
        "The combiner writes {part}s of class {actual}, where the mapper writes {wanted}. A "
        "combiner must write the same classes as it reads."
    ),
    "type-mismatch/stored": (
        "The job's output gets {part}s of class {actual}, but is set up for {wanted}. A sequence "
        "file takes only the class that `setOutput{Part}Class` names."
    ),
    "type-mismatch/unwritable": (
        "The mapper's {part}s are set to be of class {actual}, which is no {wanted}, so Hadoop "
        "cannot pass them on. Check the class, and the package that it is imported from."
    ),
    "overrides-nothing": (
        "Hadoop never calls {method} of {name}, because it overrides nothing. Hadoop's own "
        "`{phase}` runs instead, and passes every record on unchanged. Put `@Override` above "
        "the method, and the compiler will check it. Its name must be `{phase}`, and its "
        "parameters must be {parameters}, with the types that follow `extends`."
    ),
    "reused-object": (
        "The answer is right when {name} gets a new object for each {part}. Hadoop fills the same "
        "object again and again, so one that is kept for later changes with the next record. Keep "
        "a copy, or what it holds."
    ),
    "values-read-twice": (
        "This goes through a key's values when they have already been read, and so gets none. The "
        "answer is right if they can be read again, but Hadoop hands them over only once. Work in "
        "one pass, or keep copies of what you need."
    ),
    "no-empty-constructor": (
        "Hadoop makes objects of {name} itself, and needs a constructor with no parameters for "
        "that. Java supplies one only to a class that has no other constructor."
    ),
    "no-empty-constructor/inner": (
        "Hadoop makes objects of {name} itself, and cannot, because an inner class needs an object "
        "of the class around it. Declare it `static`."
    ),
    "writable-out-of-step/reads-more": (
        "When an object of {name} is written and read back, `readFields` runs out of bytes. "
        + _SAME_FIELDS
    ),
    "writable-out-of-step/reads-less": (
        "When an object of {name} is written and read back, `readFields` leaves some bytes unread. "
        "That is a cause only if your program needs what they hold. " + _SAME_FIELDS
    ),
    "writable-out-of-step/reads-otherwise": (
        "When an object of {name} is written and read back, it comes back with other values. "
        + _SAME_FIELDS
    ),
    "reducer-as-combiner": (
        "The answer is right without the combiner, which is the reducer {name}. "
        + _COMBINER_RULE
        + " So a reducer can combine only if reducing its own results again changes nothing."
    ),
    "reducer-as-combiner/classes": (
        "The reducer {name} is also the combiner, but it writes {part}s of class {actual} and "
        "reads {wanted}. " + _COMBINER_RULE + " So it must write the same classes as it reads."
    ),
    "combiner-mismatch": (
        "The answer is right when no records are combined, and wrong when they are. "
        + _COMBINER_RULE
        + " The mistake may be in how a combined record is written, or in how it is read."
    ),
    "value-order": (
        "The answer is right when each key's values arrive {order}, but they came otherwise. "
        + SCHEDULE_RULES["value-order"]
    ),
}
hint = Hints(_WORDINGS)


def class_named(name: str, beside: str = "") -> str:
    """Quotes a class by its short name, unless the class `beside` it has the same one."""
    if _short(name) == _short(beside):
        return as_code(name)
    return as_code(_short(name))


def _short(name: str) -> str:
    return name.rpartition(".")[2].rpartition("$")[2]
