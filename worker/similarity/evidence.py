"""Says what two attempts have in common, and where."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping

from core.results.similarity import Evidence, MatchingParts, NamedPart, Passage, Region
from worker.similarity.authors import Attempt
from worker.similarity.channel import Channel
from worker.similarity.features import LINES_PER_FILE, ScriptFeatures, Trait
from worker.similarity.parts import WeighedPart
from worker.similarity.rarity import FeatureRarity, Profile

Place = tuple[str, int]
"""A script and a line."""

RARE = 0.5
LISTED = 6
MAX_REGIONS = 60
NEAR = 3


def evidence_for(
    a: Attempt, b: Attempt, profiles: tuple[Profile, Profile], rarity: FeatureRarity
) -> Evidence:
    """Gathers the regions, comments and names that two attempts share and few others have."""
    structure, tokens = rarity.overlaps(*profiles)
    of_scripts = [{name: rarity.features[each] for name, each in x.linked.items()} for x in (a, b)]
    channel_name = "structure" if structure >= tokens else "tokens"
    channel: Channel = getattr(rarity, channel_name)
    here = _places(a, of_scripts[0], channel_name)
    there = _places(b, of_scripts[1], channel_name)
    shared = [feature for feature in here if feature in there and feature in channel.weights]
    own = {here[feature] for feature in shared if channel.counts[feature] == 2}
    rare = {here[feature] for feature in shared if channel.weights[feature] >= RARE}

    links: dict[Place, Counter[Place]] = defaultdict(Counter)
    for feature in shared:
        links[here[feature]][there[feature]] += round(100 * channel.weights[feature])
    our_traits, their_traits = map(_trait_places, (a, b), of_scripts)
    traits = _telling_traits(our_traits, their_traits, rarity.traits)
    for (trait_type, _), (one, other) in traits.items():
        if trait_type == "comment":
            links[one][other] += 100
    texts: dict[str, list[str]] = defaultdict(list)
    for trait_type, text in traits:
        texts[trait_type].append(text)
    quoted = " ".join(texts["comment"] + texts["name"]).lower()
    part = None
    if match := rarity.closest_parts(profiles[0], profiles[1], max(structure, tokens)):
        overlap = round(match.overlap, 3)
        part = MatchingParts(a=_named(a, match.a), b=_named(b, match.b), overlap=overlap)
    return Evidence(
        part=part,
        regions=tuple(_regions({a: votes.most_common(1)[0][0] for a, votes in links.items()})),
        structure=round(structure, 3),
        tokens=round(tokens, 3),
        own_fragments=len(own),
        rare_fragments=len(rare - own),
        comments=tuple(texts["comment"][:LISTED]),
        names=tuple(texts["name"][:LISTED]),
        words=tuple([word for word in texts["word"] if word not in quoted][:LISTED]),
        unparsed=tuple(sorted({n for each in of_scripts for n in each if not each[n].structure})),
    )


def _named(attempt: Attempt, weighed: WeighedPart) -> NamedPart:
    """Gives a part its name, and says where it starts."""
    path = next(path for path, script in attempt.linked.items() if script == weighed.script)
    if weighed.part is None:
        return NamedPart(name=path, script=path, line=1)
    path, line = _place(attempt, path, weighed.part.line)
    return NamedPart(name=weighed.part.name or path, script=path, line=line)


def _places(
    attempt: Attempt, of_scripts: Mapping[str, ScriptFeatures], channel_name: str
) -> dict[Hashable, Place]:
    """Gives the place of each of an attempt's features in one channel."""
    places: dict[Hashable, Place] = {}
    for name, each in of_scripts.items():
        features = getattr(each, channel_name)
        if features is None:
            continue
        by_line = {line: _place(attempt, name, line) for line in set(features.lines) if line}
        at_lines = zip(features.hashes, features.lines, strict=True)
        places |= {feature: by_line[line] for feature, line in at_lines if line}
    return places


def _place(attempt: Attempt, script: str, line: int) -> Place:
    """Turns a feature's line into a place, which may be in a module that the script imports."""
    number, line = divmod(line, LINES_PER_FILE)
    if number == 0:
        return script, line
    return attempt.linked[script].modules[number - 1].path, line


def _trait_places(attempt: Attempt, of_scripts: Mapping[str, ScriptFeatures]) -> dict[Trait, Place]:
    return {
        trait: _place(attempt, name, line)
        for name, each in of_scripts.items()
        for trait, line in each.traits.items()
    }


def _telling_traits(
    here: Mapping[Trait, Place], there: Mapping[Trait, Place], channel: Channel
) -> dict[Trait, tuple[Place, Place]]:
    """Finds the rare traits that both sides have, the rarest and longest first."""
    shared = [t for t in here if t in there and t in channel.weights and len(t[1]) > 2]
    shared.sort(key=lambda trait: (channel.counts[trait], -len(trait[1])))
    few = max(3, channel.size // 100)
    return {trait: (here[trait], there[trait]) for trait in shared if channel.counts[trait] <= few}


def _regions(partner: Mapping[Place, Place]) -> Iterator[Region]:
    """Joins lines that are near each other on both sides."""
    runs: list[tuple[list[Place], list[Place]]] = []
    for one, other in sorted(partner.items()):
        if not (runs and _is_near(runs[-1][0], one) and _is_near(runs[-1][1], other)):
            runs.append(([], []))
        runs[-1][0].append(one)
        runs[-1][1].append(other)
    for ones, others in runs[:MAX_REGIONS]:
        yield Region(a=_passage(ones), b=_passage(others))


def _is_near(run: list[Place], place: Place) -> bool:
    return place[0] == run[-1][0] and abs(place[1] - run[-1][1]) <= NEAR


def _passage(run: list[Place]) -> Passage:
    return Passage(script=run[0][0], first=min(run)[1], last=max(run)[1])
