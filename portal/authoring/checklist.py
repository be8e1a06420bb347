"""What each tab of the editor still needs before the draft can be published."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.db.grading import CourseProblem
from portal.authoring.draft import Draft
from portal.authoring.editing import CHANGE_ROUTES
from portal.authoring.form_words import FormFault, worded
from portal.authoring.unsaved import Unsaved
from problems.manifest import Manifest

RELEASE = "release"
_SECTIONS = ("statement", "stages", "criteria", "rules", "datasets", "solutions", "files")


@dataclass(frozen=True)
class Tab:
    """One tab, and how far it is."""

    name: str
    label: str
    state: str
    """`done`, `to_do`, `unsaved`, or `optional` for one that is empty and may stay so."""
    words: str
    """The state, as it is read out."""


@dataclass(frozen=True)
class Checklist:
    """The tabs in order, the last being the one that publishes."""

    tabs: list[Tab]
    faults: list[FormFault]

    def next_after(self, section: str) -> Tab | None:
        """Gives the next tab that needs something, round to the start, or else the last tab."""
        place = [tab.name for tab in self.tabs].index(section)
        others = [*self.tabs[place + 1 :], *self.tabs[:place]]
        needy = [tab for tab in others if tab.state in ("to_do", "unsaved")]
        if needy:
            return needy[0]
        return None if section == RELEASE else self.tabs[-1]


def tab_labels(manifest: Manifest) -> dict[str, str]:
    """Gives the label of each section that a problem has, by the name in its address."""
    labels = {name: name.capitalize() for name in _SECTIONS}
    for section in CHANGE_ROUTES:
        if repeated := manifest.editor_fields.by_section.get(section):
            labels[section] = repeated.plural.capitalize()
        else:
            del labels[section]
    return labels


def checklist_of(problem: CourseProblem, draft: Draft, unsaved: Sequence[Unsaved]) -> Checklist:
    try:
        faults = worded(draft, draft.still_to_do())
    except FileNotFoundError:  # the tabs must open, since uploading again is what mends it
        faults = [FormFault("A stored file is missing. Upload it again.", "files")]
    with_unsaved = {each.form.section for each in unsaved if each.form and each.is_own}
    tabs = []
    for name, label in tab_labels(draft.manifest).items():
        count = sum(fault.section == name for fault in faults)
        if name in with_unsaved:
            tabs.append(Tab(name, label, "unsaved", "not saved"))
        elif count:
            tabs.append(Tab(name, label, "to_do", f"{count} to do"))
        else:
            tabs.append(Tab(name, label, *_state_without_faults(name, draft)))
    is_published = bool(problem.published) and problem.current.files == draft.files
    state = ("done", "published") if is_published else ("optional", "not published")
    return Checklist([*tabs, Tab(RELEASE, "Verify and publish", *state)], faults)


def _state_without_faults(section: str, draft: Draft) -> tuple[str, str]:
    if section == "statement" and not draft.problem.statement.strip():
        return "to_do", "empty"
    if section == "solutions" and not draft.problem.solution_folders:
        has_expected = bool(draft.manifest.dataset)  # or a fault would ask for the reference
        return ("optional", "none") if has_expected else ("to_do", "none yet")
    if section == "criteria" and not draft.tables("criterion"):
        return "optional", "optional"
    return "done", "done"
