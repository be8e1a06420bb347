"""Has a JVM in a jail compile a submission's Java."""

from collections.abc import Callable, Collection, Iterable

from sandbox.jail.program import Ending
from sandbox.jvm.jailed_jvm import Reply
from sandbox.program_jail.jail import ProgramJail
from worker.kinds.compiled.compilable import compilable
from worker.kinds.compiled.sources import Sources

Fields = list[tuple[str, object]]
_JAVA_8 = 8


def give_sources(
    jail: ProgramJail,
    sources: Sources,
    main_file: str,
    fitted: Callable[[bytes, Collection[str]], bytes] = compilable,
) -> Fields:
    """Puts the sources in the jail, and tells javac where to start and where each class is."""
    homes = sources.homes(main_file)
    for path, place in sources.places.items():
        jail.give(place, fitted(sources.files[path], homes))
    roots = dict.fromkeys([main_file, *sources.loaded_by_name(homes)])
    fields: Fields = [("root", sources.places[path]) for path in roots]
    for name, path in homes.items():
        fields += [("type", name), ("source", sources.places[path])]
    return fields


def compile_java(
    ask: Callable[[Fields], Reply], fields: Fields, jars: Iterable[object], release: int
) -> Reply:
    """Compiles at that level of the language, whatever the JDK, or failing it as Java 8.

    If both fail, the errors are the newer level's.
    """
    fields = [*fields, *(("jar", jar) for jar in jars)]
    reply = ask([*fields, ("release", release)])
    if reply.script_run.ending is Ending.OK and reply.of_kind("error"):
        older = ask([*fields, ("release", _JAVA_8)])
        if older.of_kind("compiled"):
            return older
    return reply
