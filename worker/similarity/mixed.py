"""Compares a class whose authors chose their languages, each language by itself.

What is usual can be told only within a language. Among a hundred authors of Python, all that ten
authors of Scala have in common would seem rare.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from core.results.similarity import FEW_AUTHORS, Overview, Pair
from sandbox.sandbox import Sandbox
from worker.similarity.authors import Attempt, Author
from worker.similarity.compare import MOST_PAIRS, Comparison, compare_class, histogram
from worker.similarity.features import SimilarityForm


def compare_by_language(
    authors: Sequence[Author],
    starter: Mapping[str, Sequence[bytes]],
    forms: Mapping[str, SimilarityForm],
    sandbox: Sandbox,
    progress: Callable[[float], object] = lambda share: None,
) -> Comparison:
    """Ranks the pairs whose work is most alike. `starter` and `forms` go by a language's name."""
    groups = by_language(authors)
    total = sum(map(len, groups.values()))
    found = {}
    done = 0
    for language, group in groups.items():

        def on_the_way(share: float, before: int = done, size: int = len(group)) -> None:
            progress((before + share * size) / total)

        given = starter.get(language, ())
        found[language] = compare_class(group, given, forms[language], sandbox, on_the_way)
        done += len(group)
    return _joined(found)


def by_language(authors: Sequence[Author]) -> dict[str, list[Author]]:
    """Lists each language's authors, with their attempts in it. The most used comes first."""
    groups = defaultdict(list)
    for author in authors:
        attempts: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in author.attempts:
            attempts[attempt.language.name].append(attempt)
        for language, own in attempts.items():
            groups[language].append(replace(author, attempts=own))
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _joined(found: Mapping[str, Comparison]) -> Comparison:
    """Joins the languages' results. An author who tried several still counts once."""
    if len(found) == 1:
        return next(iter(found.values()))
    closest: dict[str, float] = {}
    best: dict[tuple[str, str], Pair] = {}
    languages_of = Counter(key for each in found.values() for key in each.closest)
    too_short = Counter(key for each in found.values() for key in each.overview.too_short)
    for each in found.values():
        closest |= {key: max(score, closest.get(key, 0)) for key, score in each.closest.items()}
    for pair in sorted((p for each in found.values() for p in each.pairs), key=lambda p: -p.score):
        best.setdefault((pair.a.author, pair.b.author), pair)
    overview = Overview(
        authors=len(closest),
        closest=histogram(closest.values()),
        too_short=tuple(key for key, count in too_short.items() if count == languages_of[key]),
        identical=tuple(group for each in found.values() for group in each.overview.identical),
        rare_languages={
            language: each.overview.authors
            for language, each in found.items()
            if 0 < each.overview.authors < FEW_AUTHORS
        },
    )
    return Comparison(list(best.values())[:MOST_PAIRS], overview, closest)
