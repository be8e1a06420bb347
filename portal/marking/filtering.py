"""Narrows an item's papers, for the overview's list and for going from one to the next."""

from collections.abc import Callable
from dataclasses import dataclass

from core.course.hand_marks import MarkingState
from portal.marking.papers import Paper
from portal.marking.shares import MarkingClass
from portal.search.class_list import narrowed
from portal.search.lists import ListFilter

NOBODY = "nobody"
SHOWS: dict[str, tuple[str, Callable[[Paper], bool]]] = {
    "unmarked": ("Not marked yet", lambda paper: paper.waits and not paper.by_hand.marking),
    "partial": ("Half marked", lambda paper: paper.waits and bool(paper.by_hand.marking)),
    "outdated": ("Marked on other work", lambda paper: paper.state is MarkingState.OUTDATED),
    "marked": ("Marked", lambda paper: paper.by_hand.score is not None),
    "nothing": ("Nothing to mark", lambda paper: not any(paper.read)),
}
"""By the value of `show`: its label, and which papers it keeps."""


@dataclass(frozen=True)
class PaperFilter(ListFilter):
    """What a list of papers is narrowed to."""

    show: str = ""
    section: str = ""
    marker: str = ""
    """A marker's id, or `NOBODY`."""

    def keep(self, marking_class: MarkingClass) -> list[Paper]:
        """Lists the papers that match."""
        papers = marking_class.papers
        if self.search or self.section:
            found = narrowed(marking_class.students, self.search, self.section)
            user_ids = {each.user_id for each in found}
            papers = [p for p in papers if any(each.user_id in user_ids for each in p.students)]
        if self.show in SHOWS:
            papers = list(filter(SHOWS[self.show][1], papers))
        if self.marker:
            papers = [paper for paper in papers if any(paper.read)]
            papers = [
                p for p in papers if str(marker_of(marking_class, p) or NOBODY) == self.marker
            ]
        return papers


def marker_of(marking_class: MarkingClass, paper: Paper) -> int | None:
    """Who marked a paper or, until that is done, whose share holds it, or else who began it."""
    marking = paper.by_hand.marking
    if marking and marking.is_complete:
        return marking.marker_id
    return marking_class.owner_of(paper) or (marking.marker_id if marking else None)
