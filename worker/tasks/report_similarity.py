"""The task that compares everything submitted to one problem of an assignment."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from sqlalchemy import exists, func, select
from sqlalchemy.exc import IntegrityError

from core.course.terms import TIME_TO_CHOOSE
from core.db.assignments import Assignment, Extension, Item
from core.db.base import now
from core.db.grading import Submission
from core.db.similarity import SOURCE, Archive, SimilarityReport, SimilarPair, is_outside_source
from core.results.details import Highlight
from core.results.similarity import THRESHOLD, Pair, PairSide, source_text
from core.services import Services
from core.storage.blobs import BlobStore
from core.uploads.classes import unpack_class
from problems.problem import STATEMENT
from sandbox.streaming.engine import Engine
from worker.languages.highlights import highlights_of
from worker.languages.table import LANGUAGES, SIMILARITY_FORMS
from worker.runtime.leases import Lease, holding
from worker.similarity.authors import Attempt, sources, starter_by_language
from worker.similarity.mixed import compare_by_language
from worker.tasks.class_authors import class_of

PAIRS_COLOURED = 500
"""Each pair keeps its own copy of an outside source's colouring, so only the closest get one."""


def report_similarity(lease: Lease, engine: Callable[[], Engine]) -> None:
    """Compares the class for a claimed report, and stores the pairs that are worth a look."""
    services = lease.services
    blobs = services.blobs
    with holding(lease):
        with services.session() as db:
            item = db.get_one(SimilarityReport, lease.id).item
            students = class_of(db, item, blobs)
            given: list[Mapping[str, bytes]] = []
            outside = []
            archives = select(Archive).filter_by(problem_id=item.problem_id).order_by(Archive.id)
            for archive in db.scalars(archives):
                works = unpack_class(blobs.read(archive.blob))
                if archive.is_starter:
                    given += works.values()
                else:
                    outside.append((f"{SOURCE}:{archive.title}", works))
            starter = starter_by_language(given)
            for name, language in LANGUAGES.items():
                in_statement = _given_in_statement(item, blobs, language.line_comment)
                starter[name] = [*in_statement, *starter.get(name, ())]
        authors = sorted(students + sources(outside), key=lambda author: author.key)
        found = compare_by_language(
            authors,
            starter,
            SIMILARITY_FORMS,
            engine(),
            lambda share: lease.write(progress=share),
        )
        attempts = {
            (attempt.owner or author.key, attempt.id): attempt
            for author in authors
            for attempt in author.attempts
        }
        put = cache(blobs.put)

        def stored(side: PairSide) -> dict[str, str]:
            return {n: put(text) for n, text in attempts[side.author, side.attempt].scripts.items()}

        colour = cache(_highlights)

        def coloured(pair: Pair) -> Pair:
            for side in (pair.a, pair.b):
                if is_outside_source(side.author):
                    highlights = colour(attempts[side.author, side.attempt])
                    return pair.model_copy(update={"source_highlights": highlights})
            return pair

        pairs = [pair for pair in found.pairs if pair.score >= THRESHOLD / 2]
        pairs[:PAIRS_COLOURED] = map(coloured, pairs[:PAIRS_COLOURED])
        rows = [
            SimilarPair(
                report_id=lease.id,
                a=pair.a.author,
                b=pair.b.author,
                score=pair.score,
                flagged=pair.flagged,
                pair=pair.model_dump(mode="json"),
                scripts={side.author: stored(side) for side in (pair.a, pair.b)},
            )
            for pair in pairs
        ]
        lease.finish(lambda db: db.add_all(rows), progress=1, overview=found.overview.model_dump())


def start_for_closed(services: Services) -> None:
    """Queues a report when an assignment closes, and again when a later extension runs out."""
    past = now() - TIME_TO_CHOOSE
    extended = select(func.max(Extension.due_at)).where(
        Extension.assignment_id == Assignment.id,
        Extension.due_at.between(Assignment.closes_at, past),
    )
    closing = func.coalesce(extended.correlate(Assignment).scalar_subquery(), Assignment.closes_at)
    reported = (SimilarityReport.item_id == Item.id) & (SimilarityReport.closing == closing)
    closed = select(Item.id, closing).join(Assignment).where(Assignment.closes_at < past)
    closed = closed.where(~exists().where(reported), exists().where(Submission.item_id == Item.id))
    with suppress(IntegrityError), services.session.begin() as db:  # another sweeper was first
        for item_id, moment in db.execute(closed).all():
            db.add(SimilarityReport(item_id=item_id, closing=moment))


def _highlights(attempt: Attempt) -> dict[str, tuple[Highlight, ...]]:
    return highlights_of(attempt.scripts, LANGUAGES[attempt.language.name].lexer)


def _given_in_statement(item: Item, blobs: BlobStore, line_comment: str) -> Iterator[bytes]:
    """Gives the statement's code, and its prose as the comments that students make of it."""
    for blob in {version.files.get(STATEMENT) for version in item.problem.published}:
        text = source_text(blobs.read(blob)) if blob else ""
        for token in MarkdownIt("commonmark", {"html": False}).parse(text):
            if token.type in ("fence", "code_block"):
                yield token.content.encode()
            elif token.children:
                shown = "".join(map(_as_shown, token.children))
                lines = (shown, *token.content.split("\n"))
                yield "".join(f"{line_comment} {line}\n" for line in lines).encode()


def _as_shown(token: Token) -> str:
    """Gives a piece of a paragraph as it reads on the page, where a line break is a space."""
    if token.content:
        return token.content
    return " " if token.type.endswith("break") else ""
