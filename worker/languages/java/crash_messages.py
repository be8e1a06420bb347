"""Words the exception that ended a Java program."""

from collections.abc import Mapping, Sequence

from sandbox.jvm.thrown import Cause

_LONGEST_MESSAGE = 500
_NO_NETWORK = "Programs have no network. Read the inputs from the paths in the arguments."
_ADVICE_BY_TYPE = {
    "java.lang.StackOverflowError": "Look for a method that calls itself without end.",
    "java.net.ConnectException": _NO_NETWORK,
    "java.net.UnknownHostException": _NO_NETWORK,
    "java.net.NoRouteToHostException": _NO_NETWORK,
}
_ADVICE_BY_WORDS = {
    "Network is unreachable": _NO_NETWORK,
    "Cannot run program": "Programs may not start processes. Use Hadoop's `FileSystem` for files.",
    "Read-only file system": "The inputs cannot be changed. Write under the output path.",
    "(No such file or directory)": (
        "Check the path. Of an upload only the `.java` files are kept, so read data from the paths "
        "in the arguments."
    ),
    ".main([Ljava.lang.String;)": "Declare it as `public static void main(String[] args)`.",
}


def explain_exception(causes: Sequence[Cause], own_advice: Mapping[str, str] | None = None) -> str:
    """Names the innermost of a chain of exceptions, with advice where a rule of the jail shows.

    `own_advice` comes first. Its keys are words of an exception's type or message.
    """
    innermost = causes[-1]
    # An outer one of the same type that quotes it says more.
    root = next(c for c in causes if c.type == innermost.type and innermost.message in c.message)
    message = " ".join(root.message.split()).replace("`", "'")
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "…"
    name = root.type.rpartition(".")[2].replace("`", "'")
    crash = f"It crashed with `{name}: {message}`." if message else f"It crashed with `{name}`."
    texts = [f"{cause.type}: {cause.message}" for cause in causes]
    advice = _fitting(own_advice or {}, texts)
    advice += [_ADVICE_BY_TYPE[cause.type] for cause in causes if cause.type in _ADVICE_BY_TYPE]
    advice += _fitting(_ADVICE_BY_WORDS, texts)
    return " ".join([crash, *advice[:1]])


def _fitting(advice: Mapping[str, str], texts: Sequence[str]) -> list[str]:
    return [said for words, said in advice.items() if any(words in text for text in texts)]
