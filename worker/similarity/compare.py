"""Compares a class: from scripts to ranked pairs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest

from core.results.similarity import BINS, THRESHOLD, Overview, Pair, PairSide
from sandbox.sandbox import Sandbox
from worker.similarity.authors import Attempt, Author
from worker.similarity.evidence import evidence_for
from worker.similarity.features import SimilarityForm
from worker.similarity.index import candidate_pairs
from worker.similarity.rarity import FeatureRarity, Profile, scripts_of
from worker.similarity.scripts import Script

UNFLAGGED_SHOWN = 100
MOST_PAIRS = 20_000
LIKELY_ATTEMPTS = 2


@dataclass(frozen=True)
class Comparison:
    """The result of comparing a class."""

    pairs: list[Pair]
    """The flagged ones and the next few, most alike first."""
    overview: Overview
    closest: dict[str, float]
    """The highest score of each author who is no outside source, by key."""


def compare_class(
    authors: Sequence[Author],
    starter: Sequence[bytes],
    features_of: SimilarityForm,
    sandbox: Sandbox,
    progress: Callable[[float], object] = lambda share: None,
) -> Comparison:
    """Ranks the pairs that are most alike in one language. What `starter` holds weighs nothing."""
    scripts = (each for a in authors for attempt in a.attempts for each in attempt.linked.values())
    features = features_of(scripts, sandbox, progress=lambda share: progress(0.7 * share))
    given = features_of(map(Script, starter), sandbox, is_starter=True)
    rarity = FeatureRarity(authors, features, list(given.values()))
    whole = [rarity.profile(scripts_of(author)) for author in authors]
    progress(0.8)

    @lru_cache(maxsize=30_000)
    def profile_of(number: int, attempt: Attempt) -> Profile:
        is_only = len(authors[number].attempts) == 1
        return whole[number] if is_only else rarity.profile(attempt.linked.values())

    def likeliest(number: int, other: int) -> Sequence[Attempt]:
        """Picks the attempts that are most like all the other author's work together."""
        theirs = authors[other].attempts
        attempts = [each for each in authors[number].attempts if any(map(each.may_match, theirs))]
        if len(attempts) <= LIKELY_ATTEMPTS:
            return attempts
        return nlargest(
            LIKELY_ATTEMPTS,
            attempts,
            key=lambda attempt: rarity.score(profile_of(number, attempt), whole[other]),
        )

    def side(number: int, shown: Attempt, other: int, opposite: Attempt, score: float) -> PairSide:
        """Makes an author's half of a pair, noting their other attempts that match too."""
        author = authors[number]
        theirs = profile_of(other, opposite)

        def matches(attempt: Attempt) -> bool:
            alike = rarity.score(profile_of(number, attempt), theirs) >= min(score, THRESHOLD)
            return alike and attempt.may_match(opposite)

        matching = [each for each in author.attempts if each is shown or matches(each)]
        everyone = {person for each in matching for person in each.people | each.given_to}
        return PairSide(
            author=shown.owner or author.key,
            attempt=shown.id,
            uploaded_at=shown.uploaded_at,
            first_match=matching[0].id,
            matches_since=matching[0].uploaded_at,
            people=tuple(sorted(shown.people)),
            other_people=tuple(sorted(everyone - shown.people)),
        )

    scored = []
    closest = [0.0] * len(authors)
    for one, other in candidate_pairs(authors, whole, rarity):
        theirs = authors[other].attempts
        tried = [(a, b) for a in likeliest(one, other) for b in theirs if a.may_match(b)]
        scores = [rarity.score(profile_of(one, a), profile_of(other, b)) for a, b in tried]
        best = round(max(scores), 3)
        scored.append((best, one, other, *tried[scores.index(max(scores))]))
        closest[one] = max(closest[one], best)
        closest[other] = max(closest[other], best)
    progress(0.95)

    scored.sort(key=lambda each: -each[0])
    flagged = sum(each[0] >= THRESHOLD for each in scored)
    pairs = [
        Pair(
            a=side(one, a, other, b, score),
            b=side(other, b, one, a, score),
            score=score,
            flagged=score >= THRESHOLD,
            evidence=evidence_for(a, b, (profile_of(one, a), profile_of(other, b)), rarity),
        )
        for score, one, other, a, b in scored[: min(flagged + UNFLAGGED_SHOWN, MOST_PAIRS)]
    ]
    own = {a.key: score for a, score in zip(authors, closest, strict=True) if not a.is_source}
    return Comparison(pairs, _overview(authors, starter, whole, closest, rarity), own)


def histogram(scores: Iterable[float]) -> tuple[int, ...]:
    """Counts the scores in each of `BINS` equal steps."""
    counts = Counter(min(int(score * BINS), BINS - 1) for score in scores)
    return tuple(counts[step] for step in range(BINS))


def _overview(
    authors: Sequence[Author],
    starter: Sequence[bytes],
    profiles: Sequence[Profile],
    closest: Sequence[float],
    rarity: FeatureRarity,
) -> Overview:
    """Sums the class up. `closest` has each author's highest score with anybody."""
    scores = []
    too_short = []
    for author, profile, score in zip(authors, profiles, closest, strict=True):
        if not author.is_source:
            scores.append(score)
            if score < THRESHOLD and rarity.is_too_short(profile):
                too_short.append(author.key)
    unflagged = {a.key for a, score in zip(authors, closest, strict=True) if score < THRESHOLD}
    identical = tuple(g for g in _identical(authors, starter) if not unflagged.isdisjoint(g))
    return Overview(
        authors=len(scores),
        closest=histogram(scores),
        too_short=tuple(too_short),
        identical=identical,
    )


def _identical(authors: Sequence[Author], starter: Sequence[bytes]) -> Iterator[tuple[str, ...]]:
    """Finds the groups of authors who sent the very same files, other than starter code."""
    senders: dict[frozenset[bytes], dict[Author, None]] = defaultdict(dict)
    given = {b"", *(text.strip() for text in starter)}
    for author in authors:
        for attempt in author.attempts:
            if not given.issuperset(text.strip() for text in attempt.scripts.values()):
                senders[frozenset(attempt.scripts.values())][author] = None
    for first, *rest in dict.fromkeys(map(tuple, senders.values())):
        if any(map(first.may_match, rest)):
            yield tuple(author.key for author in (first, *rest))
