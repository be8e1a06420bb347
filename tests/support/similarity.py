"""Starts similarity reports, and finds their pairs."""

from core.db.similarity import SimilarityReport, SimilarPair
from worker.languages.table import SIMILARITY_FORMS
from worker.similarity.authors import Author, attempts_in
from worker.similarity.mixed import compare_by_language


def pairs_among(works, sandbox, starter=()):
    """Compares authors' files, given as text, with no portal. Returns the pairs, closest first."""
    authors = [
        Author(key, attempts_in(key, {name: text.encode() for name, text in work.items()}))
        for key, work in works.items()
    ]
    given = [text.encode() for text in starter]
    starters = dict.fromkeys(SIMILARITY_FORMS, given)
    return compare_by_language(authors, starters, SIMILARITY_FORMS, sandbox).pairs


def compared(portal, instructor, assignment):
    """Has the first item's submissions compared, and returns the text of the report's page."""
    before = portal.count(SimilarityReport)
    instructor.post(assignment.item.similarity_url)
    portal.work()
    assert portal.count(SimilarityReport) > before
    return instructor.get(assignment.item.similarity_url).text


def first_pair(database, assignment):
    """The address of the first pair of the first report."""
    return f"{assignment.item.similarity_url}/pairs/{database.first(SimilarPair).id}"


def latest_pair(database, assignment):
    """The address of the last pair of the latest report that has one."""
    return f"{assignment.item.similarity_url}/pairs/{database.last(SimilarPair).id}"
