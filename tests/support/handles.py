"""What a test keeps of a thing that it has made: its id and its addresses.

The addresses are written out and not asked of the router, so that a test fails when one changes.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class CourseHandle:
    id: int

    @property
    def url(self):
        return f"/courses/{self.id}"

    def problem_url(self, slug):
        return f"{self.url}/problems/{slug}"

    def editor_url(self, slug):
        return f"{self.problem_url(slug)}/edit"

    def student_url(self, user_id):
        """The page on which staff see one student's marks."""
        return f"{self.url}/students/{user_id}"

    def member_url(self, user_id):
        """Where the form that changes a person's course role is sent."""
        return f"{self.url}/people/{user_id}"


@dataclass(frozen=True)
class ProblemHandle:
    course: CourseHandle
    id: int
    slug: str

    @property
    def url(self):
        return self.course.problem_url(self.slug)

    @property
    def editor_url(self):
        return self.course.editor_url(self.slug)

    @property
    def api_url(self):
        return f"/api/v1/problems/{self.id}"


@dataclass(frozen=True)
class AssignmentHandle:
    course: CourseHandle
    id: int
    item_ids: tuple[int, ...]

    @property
    def item(self):
        """Its first item."""
        return ItemHandle(self, self.item_ids[0])

    @property
    def url(self):
        return f"{self.course.url}/assignments/{self.id}"

    @property
    def edit_url(self):
        return f"{self.url}/edit"

    @property
    def teams_url(self):
        """The page on which staff arrange its teams."""
        return f"{self.url}/teams"

    @property
    def own_team_url(self):
        """Where students send the forms that start, join and leave a team."""
        return f"{self.url}/team"

    def student_url(self, user_id):
        """The start of the addresses for one student's extension, pause and overrides."""
        return f"{self.course.student_url(user_id)}/assignments/{self.id}"

    def extension_url(self, user_id):
        return f"{self.student_url(user_id)}/extension"

    def lift_url(self, user_id):
        """Where the form that lifts a student's pause is sent."""
        return f"{self.student_url(user_id)}/lift"


@dataclass(frozen=True)
class ItemHandle:
    assignment: AssignmentHandle
    id: int

    @property
    def regrade_url(self):
        return f"{self.assignment.url}/items/{self.id}/regrade"

    @property
    def similarity_url(self):
        return f"{self.assignment.url}/items/{self.id}/similarity"

    def override_url(self, user_id):
        return f"{self.assignment.student_url(user_id)}/items/{self.id}/override"


@dataclass(frozen=True)
class TeamHandle:
    assignment: AssignmentHandle
    id: int

    @property
    def url(self):
        return f"{self.assignment.teams_url}/{self.id}"


@dataclass(frozen=True)
class SubmissionHandle:
    id: int

    @property
    def url(self):
        return f"/submissions/{self.id}"

    @property
    def api_url(self):
        return f"/api/v1{self.url}"
