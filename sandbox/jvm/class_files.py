"""Reads and changes the constants of the class files that our compiler has made."""

import io
import struct
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

_TEXT, _CLASS, _METHOD = 1, 7, 10
_TAKE_TWO_PLACES = (5, 6)
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4}
_POOL_START = 10
_MOST_CONSTANTS = 0xFFFF
_OUR_EXIT = b"mapgrade/Exit"

# Through these, a run could change the JVM in a way that outlasts its class loader.
_LASTING_CHANGES = frozenset(
    b"setProperty setProperties getProperties clearProperty setDefault setIn setAccessible "
    b"addDefaultResource addShutdownHook setURLStreamHandlerFactory setSecurityManager define "
    b"setDefaultUncaughtExceptionHandler setLoginUser setLevel addAppender addHandler "
    b"java/io/FileDescriptor org/apache/log4j/BasicConfigurator "
    b"org/apache/log4j/PropertyConfigurator org/apache/log4j/xml/DOMConfigurator".split()
)


@dataclass(frozen=True)
class _Constant:
    tag: int
    start: int
    """Where its value starts in the file."""
    value: bytes


def jar_of(classes: Mapping[str, bytes]) -> bytes:
    """Packs classes, given by their names, with their calls of `System.exit` pointed at ours."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as jar:
        for name, code in classes.items():
            jar.writestr(zipfile.ZipInfo(f"{name.replace('.', '/')}.class"), with_our_exit(code))
    return packed.getvalue()


def may_change_the_jvm(classes: Iterable[bytes]) -> bool:
    """Whether a run of these classes might leave something behind for a later run of them."""
    for code in classes:
        constants, _ = _constants(code)
        if any(each.value in _LASTING_CHANGES for each in constants.values()):
            return True
    return False


def with_our_exit(code: bytes) -> bytes:
    """Makes `System.exit` end the run and not the JVM, by adding two constants to the class."""
    constants, end = _constants(code)
    (count,) = struct.unpack_from(">H", code, _POOL_START - 2)

    def name(place: bytes) -> bytes:
        """Follows a class, or a name with its type, to the text of the name."""
        return constants[int.from_bytes(constants[int.from_bytes(place)].value[:2])].value

    calls = [
        each
        for each in constants.values()
        if each.tag == _METHOD
        and (name(each.value[:2]), name(each.value[2:])) == (b"java/lang/System", b"exit")
    ]
    if not calls or count + 2 > _MOST_CONSTANTS:
        return code
    changed = bytearray(code)
    for call in calls:
        struct.pack_into(">H", changed, call.start, count + 1)
    struct.pack_into(">H", changed, _POOL_START - 2, count + 2)
    text = struct.pack(">BH", _TEXT, len(_OUR_EXIT)) + _OUR_EXIT
    changed[end:end] = text + struct.pack(">BH", _CLASS, count)
    return bytes(changed)


def _constants(code: bytes) -> tuple[dict[int, _Constant], int]:
    """Gives a class's constants by their numbers, and where the last one ends."""
    (count,) = struct.unpack_from(">H", code, _POOL_START - 2)
    constants = {}
    number, at = 1, _POOL_START
    while number < count:
        tag = code[at]
        if tag == _TEXT:
            start, size = at + 3, int.from_bytes(code[at + 1 : at + 3])
        else:
            start, size = at + 1, _SIZES[tag]
        at = start + size
        constants[number] = _Constant(tag, start, code[start:at])
        number += 2 if tag in _TAKE_TWO_PLACES else 1
    return constants, at
