"""Problems, submissions and their results."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint, false, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.base import Row
from core.db.people import Course, User
from core.db.work import Lane, Work
from core.results.report import Verdict

if TYPE_CHECKING:
    from core.db.assignments import Item

_CURRENT = text("is_current")


class CourseProblem(Row):
    """A problem in a course: its draft, and the versions that were published from it."""

    __tablename__ = "problems"
    __table_args__ = (UniqueConstraint("course_id", "slug"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    slug: Mapped[str]
    draft: Mapped[dict[str, str]]
    """The working copy: the blob of each file, by its path."""
    is_open: Mapped[bool] = mapped_column(default=True)
    is_for_practice: Mapped[bool] = mapped_column(default=False)
    """Off unless staff ask, since practice shows hidden verdicts, as often as anyone likes."""

    course: Mapped[Course] = relationship()
    published: Mapped[list["ProblemVersion"]] = relationship(
        primaryjoin="(ProblemVersion.problem_id == CourseProblem.id) & (ProblemVersion.number > 0)",
        order_by="ProblemVersion.number",
        viewonly=True,
    )

    @property
    def current(self) -> "ProblemVersion":
        """The version that was published last."""
        return self.published[-1]


class ProblemVersion(Work):
    """A problem's folder, frozen. The work on it is to verify it and make its datasets."""

    __tablename__ = "problem_versions"
    __table_args__ = (UniqueConstraint("problem_id", "number"),)
    task_name = "prepare"
    usual_lane = Lane.PUBLISHING

    problem_id: Mapped[int] = mapped_column(ForeignKey("problems.id"))
    number: Mapped[int | None]
    """None until it is published."""
    title: Mapped[str]
    files: Mapped[dict[str, str]]
    """The blob of each file, by its path."""
    outline: Mapped[dict[str, Any]]
    """By name, each dataset's `points`, whether it is `visible`, and any `id` but its name.

    A criterion with points of its own is one more entry for each dataset, as `sample/join`.
    """
    datasets: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """A `StoredDataset` for each dataset, once made."""
    steps: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """The `Remark`s of each step of verifying, by its title. None for a step still to run."""
    engine: Mapped[str | None]
    """The engine that verifies and grades it. None until a worker first takes it up."""
    python: Mapped[str | None]
    """The Python that its scripts run on, such as "3.11". It is set together with `engine`."""
    is_bundled: Mapped[bool] = mapped_column(default=False)
    """Straight from the library, whose problems Mapgrade's own tests verify."""
    is_sound: Mapped[bool] = mapped_column(default=False)
    publish_if_sound: Mapped[bool] = mapped_column(default=False)

    problem: Mapped[CourseProblem] = relationship()


class Upload(Row):
    """Files that wait for their owner to say which is which."""

    __tablename__ = "uploads"
    __table_args__ = (Index(None, "user_id", "idempotency_key", unique=True),)

    problem_id: Mapped[int] = mapped_column(ForeignKey("problems.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    item_id: Mapped[int | None] = mapped_column(ForeignKey("items.id"))
    files: Mapped[dict[str, str]]
    """The blob of each script, by its name."""
    ignored: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """As in `Submission`."""
    idempotency_key: Mapped[str | None]
    """As in `Submission`."""
    submission_id: Mapped[int | None] = mapped_column(ForeignKey("submissions.id"))


class RefusedUpload(Row):
    """An upload that was not taken. It counts towards its sender's rate, and is soon deleted."""

    __tablename__ = "refused_uploads"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)


class Submission(Row):
    """One upload that was taken, with its files and the people whom it is for."""

    __tablename__ = "submissions"
    __table_args__ = (
        Index(None, "user_id", "problem_id"),
        Index(None, "user_id", "idempotency_key", unique=True),
    )

    problem_id: Mapped[int] = mapped_column(ForeignKey("problems.id"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    item_id: Mapped[int | None] = mapped_column(ForeignKey("items.id"), index=True)
    """None for practice."""
    team_id: Mapped[int | None] = mapped_column(ForeignKey("teams.id"), index=True)
    """The team that it was sent for. Who it counts for is in `credits`."""
    scripts: Mapped[dict[str, str]]
    """The blob of each graded file, by its name: a role, or a file that a script imports."""
    names: Mapped[dict[str, str]]
    """The path at which each of those files was uploaded."""
    unused: Mapped[list[str]] = mapped_column(default=list)
    """The paths of the uploaded scripts that are not graded."""
    ignored: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """The uploaded files that were no scripts."""
    idempotency_key: Mapped[str | None]
    """Chosen by the sender, so that an upload that is sent again makes no second submission."""
    upload_digest: Mapped[str | None]
    """A hash of the files as sent, which tells a repeat from other files under the same key."""
    mended_from_id: Mapped[int | None] = mapped_column(ForeignKey("submissions.id"), unique=True)
    """The rejected submission that this one stands in for."""

    problem: Mapped[CourseProblem] = relationship()
    user: Mapped[User] = relationship()
    item: Mapped["Item | None"] = relationship()
    runs: Mapped[list["Run"]] = relationship(back_populates="submission", order_by="Run.id")
    credits: Mapped[list["Credit"]] = relationship(order_by="Credit.id")

    @property
    def owner(self) -> str:
        """The team or person whose turn in the queue it takes."""
        return f"team:{self.team_id}" if self.team_id else f"user:{self.user_id}"

    @property
    def run(self) -> "Run":
        """The run that counts."""
        return next(run for run in self.runs if run.is_current)


class Credit(Row):
    """One of the people whom a submission to an assignment is for. Practice has none."""

    __tablename__ = "credits"
    __table_args__ = (UniqueConstraint("submission_id", "user_id"),)

    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    counts: Mapped[bool] = mapped_column(default=True)
    """False once staff have taken the submission from this person."""
    sets_terms: Mapped[bool] = mapped_column(default=True)
    """It was for this person when it was uploaded, so their extension covers it."""


class Run(Work):
    """One grading of one submission."""

    __tablename__ = "runs"
    __table_args__ = (
        Index(
            "one_current_run",
            "submission_id",
            unique=True,
            sqlite_where=_CURRENT,
            postgresql_where=_CURRENT,
        ),
    )
    task_name = "grade"
    usual_lane = Lane.SAMPLE

    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), index=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("problem_versions.id"))
    is_current: Mapped[bool]
    """The run that counts. A regrade's does not, until the regrade is confirmed."""
    regrade_id: Mapped[int | None] = mapped_column(ForeignKey("regrades.id"), index=True)
    cache_key: Mapped[str | None] = mapped_column("recipe", index=True)
    """A hash of all that its result depends on."""
    repeated_submission_id: Mapped[int | None] = mapped_column("repeats_id")
    """The submission whose result it took over."""
    seconds: Mapped[float] = mapped_column(default=0)
    large_seconds: Mapped[float] = mapped_column(default=0)
    """Its time in a slot of the large lane, and `seconds` in any other."""
    visible_seconds: Mapped[float] = mapped_column(default=0, server_default="0")
    visible_large_seconds: Mapped[float] = mapped_column(default=0, server_default="0")
    """The same two times up to the visible verdict. Estimates for students use only these."""
    is_mailed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Those who are shown only its visible verdict have had their mail."""
    dataset: Mapped[str | None]
    """The one that is running. None during the checks."""
    verdict: Mapped[Verdict | None]
    visible_verdict: Mapped[Verdict | None]
    """By the visible datasets alone. It is set as soon as they have run."""
    passed: Mapped[str] = mapped_column(default="")
    """The names in its version's `outline` whose points it earned, with spaces between."""
    cpu_seconds: Mapped[float] = mapped_column(default=0)
    """The CPU time that it used on the visible datasets."""
    engine: Mapped[str | None]
    python: Mapped[str | None]
    report: Mapped[str | None] = mapped_column(deferred=True)
    """Without hidden datasets' details, so that a student's page never even loads those.

    It still has their verdicts, which may be withheld. Show it only through `ResultVisibility`.
    """
    staff_report: Mapped[str | None] = mapped_column(deferred=True)
    """The whole report."""

    details: Mapped[str | None] = mapped_column("exhibits")
    """The blob with the sample's data flow and the scripts' colouring."""
    codes: Mapped[list[str]] = mapped_column(default=list)
    """The codes of the report's findings."""
    fingerprint: Mapped[str | None]
    """A hash of the first wrong output."""

    submission: Mapped[Submission] = relationship(back_populates="runs")
    version: Mapped[ProblemVersion] = relationship()
    diagnosis: Mapped["Diagnosis | None"] = relationship(back_populates="run")

    @property
    def is_diagnosing(self) -> bool:
        return self.diagnosis is not None and not self.diagnosis.is_finished


class Diagnosis(Work):
    """The search for why a run failed. It adds to the run's report."""

    __tablename__ = "diagnoses"
    task_name = "diagnose"
    usual_lane = Lane.DIAGNOSIS

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), unique=True)

    run: Mapped[Run] = relationship(back_populates="diagnosis")
