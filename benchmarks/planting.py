"""Loads the model-written classes, and plants copies of whole works and of single parts in them."""

import random
import re
from pathlib import Path

from benchmarks.disguises import DISGUISES
from benchmarks.disguises.java import JAVA_DISGUISES
from benchmarks.disguises.java.members import in_own_files
from benchmarks.disguises.java.surface import reformat, rename
from benchmarks.disguises.java.tree import Work

CLASSES = Path(__file__).with_name("classes")
RENAME = DISGUISES["renamed and reformatted"]
BROKEN = "renamed, with a syntax error"
HARDEST = "all, branches swapped, in main()"
HARDEST_FOR_JAVA = "all, rephrased, with temporaries"
Class = dict[str, Work]


def load_class(name: str) -> Class:
    return {
        folder.name: {
            path.name: path.read_text("utf-8")
            for path in sorted(folder.iterdir())
            if path.suffix in (".py", ".java", ".scala")
        }
        for folder in sorted((CLASSES / name).iterdir())
    }


def is_java(work: Work) -> bool:
    return any(name.endswith(".java") for name in work)


def disguised(work: Work, disguise: str, rng: random.Random) -> Work:
    if is_java(work) and disguise == BROKEN:
        renamed = reformat(rename(work, rng), rng)
        return {name: _without_one(rng.choice(";)}"), text, rng) for name, text in renamed.items()}
    if is_java(work):
        return JAVA_DISGUISES[disguise](work, rng)
    if disguise == BROKEN:
        return {name: RENAME(text, rng) + "if\n" for name, text in work.items()}
    return {name: DISGUISES[disguise](text, rng) for name, text in work.items()}


def _without_one(character: str, text: str, rng: random.Random) -> str:
    at = rng.choice([at for at, each in enumerate(text) if each == character])
    return text[:at] + text[at + 1 :]


def planted(honest: Class, disguise: str, count: int) -> Class:
    """Makes disguised copies of some authors' work, by the author who was copied."""
    rng = random.Random(disguise)
    copied = rng.sample(sorted(honest), count)
    return {author: disguised(honest[author], disguise, rng) for author in copied}


def with_parts_copied(
    honest: Class, part: str, count: int, seed: int
) -> tuple[Class, set[frozenset[str]]]:
    """Has some authors replace one part of their work with another's, heavily disguised.

    `part` is a script's name, or for Java `Mapper` or `Reducer`. Gives the class, and the pairs.
    """
    rng = random.Random(f"{part} {seed}")
    chosen = rng.sample(sorted(honest), 2 * count)
    pairs = list(zip(chosen[:count], chosen[count:], strict=True))
    changed = {}
    for copier, author in pairs:
        if is_java(honest[copier]):
            changed[copier] = _with_class_of(honest[copier], honest[author], part, rng)
        else:
            changed[copier] = honest[copier] | disguised({part: honest[author][part]}, HARDEST, rng)
    return honest | changed, set(map(frozenset, pairs))


def _with_class_of(own: Work, other: Work, task: str, rng: random.Random) -> Work:
    """Replaces the first mapper or reducer with another author's, and the helpers that it names."""

    def first_task(work: Work) -> str:
        return next(n for n, text in work.items() if re.search(rf"s {task}<", text))

    kept = in_own_files(own)
    del kept[first_task(kept)]
    theirs = in_own_files(other)
    name = first_task(theirs)
    is_helper = {n: not re.search(r"s (Mapper|Reducer)<| main\(", t) for n, t in theirs.items()}
    taken = {
        each: text
        for each, text in theirs.items()
        if each == name or (is_helper[each] and each.removesuffix(".java") in theirs[name])
    }
    return kept | JAVA_DISGUISES[HARDEST_FOR_JAVA](taken, rng)
