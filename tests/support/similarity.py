"""Starts similarity reports, and finds their pairs."""

from core.db.similarity import SimilarityReport, SimilarPair
from worker.languages.table import LANGUAGES
from worker.similarity.authors import Author, attempts_in
from worker.similarity.compare import compare_class


def pairs_among(works, sandbox, starter=()):
    """Compares authors' files, given as text, with no portal. Returns the pairs, closest first."""
    is_java = any(name.endswith(".java") for work in works.values() for name in work)
    language = LANGUAGES["Java" if is_java else "Python"]
    authors = [
        Author(key, attempts_in(key, {name: text.encode() for name, text in work.items()}))
        for key, work in works.items()
    ]
    given = [text.encode() for text in starter]
    return compare_class(authors, given, language.similarity_form, sandbox).pairs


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
