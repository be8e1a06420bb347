"""Lists the members and the full names that a Java file uses, for the bans on Spark."""

from collections.abc import Collection, Iterator, Sequence

from worker.languages.jailed.spark_bans import TEXT, UNKNOWN, Use, banned_uses, extended

from .outline import Outline

_DOTS = (".", "::")
_PACKAGE_ROOTS = ("java", "javax", "org", "scala")


def banned_in(
    outline: Outline, own_members: Collection[str], bans: Sequence[Sequence[str]]
) -> list[tuple[int, str, str]]:
    """Gives the line, the word and the name that is used, for each ban that a file breaks."""
    wildcards = [each.parts[:-1] for each in outline.imports if each.parts[-1] == "*"]
    imported = {each.parts[-1]: each.parts[:-1] for each in outline.imports}
    names = [(each.lines[0], each.parts) for each in outline.imports]
    for mention in outline.mentions:
        first = mention.parts[0]
        if not (mention.is_member or first in outline.variables or first in own_members):
            packages = [imported[first]] if first in imported else [(), *wildcards]
            names += [(mention.lines[0], (*package, *mention.parts)) for package in packages]
    return banned_uses(bans, _uses(outline, own_members), names)


def _uses(outline: Outline, own_members: Collection[str]) -> Iterator[Use]:
    tokens = outline.tokens
    chains, static, owners = _chains(outline)
    for at, owner in owners.items():
        is_reference = tokens[at - 1].text == "::"
        if tokens[at + 1].text != "(" and not is_reference:
            continue  # Spark's classes have no fields
        end = at if is_reference else outline.closers.get(at + 1, at)
        receiver = chains.get(owner, UNKNOWN)
        yield Use(
            line=tokens[at].line,
            name=tokens[at].text,
            receiver=receiver,
            # The last argument stands in for the first: the calls that are judged by it take one.
            argument=chains.get(end - 1, UNKNOWN) if end > at + 2 else (),
            following=tokens[end + 2].text if tokens[end + 1].text == "." else "",
            is_static=owner in static,
            may_be_own=tokens[at].text in own_members,
        )


def _chains(outline: Outline) -> tuple[dict[int, tuple[str, ...]], set[int], dict[int, int]]:
    """Reads every chain of members, by the places of its tokens.

    Gives the chain that ends at each place, the places at which a class or a package ends, and
    for each member the place at which its receiver ends.
    """
    tokens = outline.tokens
    chains: dict[int, tuple[str, ...]] = {}
    static = set()
    owners = {}
    for at, token in enumerate(tokens):
        if token.type == "literal":
            chains[at] = TEXT
        elif token.text == ")" and at in outline.openers:
            before = outline.openers[at] - 1
            is_call = tokens[before].type == "name"
            chains[at] = chains.get(before if is_call else at - 1, UNKNOWN)
        elif token.type == "name":
            dot = outline.openers.get(at - 1, at) - 1 if tokens[at - 1].text == ">" else at - 1
            types = sorted(outline.variables.get(token.text, set()) - {"var"})
            if tokens[dot].text in _DOTS and tokens[dot - 1].text != "this":
                owners[at] = dot - 1
                chains[at] = extended(chains.get(dot - 1, UNKNOWN), token.text)
                is_class = dot - 1 in static and not token.text.isupper()
            else:
                chains[at] = (token.text, *types)
                is_named_so = token.text[0].isupper() or token.text in _PACKAGE_ROOTS
                is_class = is_named_so and token.text not in outline.variables
            # What is asked of the student's own class, such as `Job.lines`, may be Spark's.
            if is_class and token.text not in outline.classes:
                static.add(at)
    return chains, static, owners
