"""Starts similarity reports, and finds their pairs."""

from core.db.similarity import SimilarityReport, SimilarPair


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
