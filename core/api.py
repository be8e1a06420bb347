"""What the JSON API sends, shared by the portal and the command line."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from core.results.report import Report, Verdict
from core.uploads.varying import VaryingScripts

API = "/api/v1"


class OpenProblem(BaseModel):
    """A problem that the caller can submit to."""

    id: int
    slug: str
    title: str
    course: str
    assignment: str | None = Field(description="Null for practice.")
    assignment_id: int | None
    scripts: list[str] = Field(
        description="The names under which to upload the files. Empty if they are the author's "
        "choice: then send them all."
    )
    needed_scripts: list[str] = Field(
        default=[], description="Those that a submission needs, whatever else it has."
    )
    varying_scripts: VaryingScripts | None = Field(
        default=None, description="Null unless students shape a pipeline of scripts."
    )
    language: str = Field(default="Python", description="In words: `Java`, `Python or Scala`.")
    languages: list[str] = Field(
        default=[], description="Those among which a program's author chooses, for Spark or mrjob."
    )
    main: str | None = Field(
        default=None, description="The main class or script, if the problem names it."
    )


class PartOfMark(BaseModel):
    """One line of a mark. The lines add up to it."""

    kind: str = Field(
        description="`automatic`, `rubric`, `late`, `adjustment`, `override` or `similarity`."
    )
    label: str
    points: float | None = Field(description="Negative for a penalty. Null if not given yet.")
    out_of: float | None = Field(description="Null for a penalty.")
    note: str = ""


class CountedMark(BaseModel):
    """A student's mark for a problem, from all that they have submitted."""

    points: float | None = Field(description="Null with nothing graded and no override.")
    out_of: float
    is_on_visible_data: bool = Field(description="The hidden datasets are left out of both.")
    submission: int | None = Field(
        description="The one that counts. Null if there is none, or withheld results decide it."
    )
    is_override: bool
    text: str = Field(description="As the pages show it.")
    parts: list[PartOfMark] = []


class SubmissionScore(BaseModel):
    """What one submission scores by its datasets, after any late penalty."""

    points: float
    out_of: float


class Standing(BaseModel):
    """How late a student's submission to an assignment is, and what they have left."""

    due_at: datetime | None = Field(description="With any extension that covers it.")
    days_late: int
    percent_off: float = Field(description="What being late takes off.")
    attempts_left: int | None = Field(description="Now. Null where they are not limited.")


class SubmissionStatus(Report):
    """A submission's report as far as it has got, with its place in the queue and its mark."""

    model_config = ConfigDict(extra="ignore")

    id: int
    problem: str
    uploaded_at: datetime
    state: Literal["queued", "running", "diagnosing", "done"]
    running: str | None = Field(default=None, description="`checks`, or a dataset's name.")
    place: int | None = Field(default=None, description="In the queue, while it is `queued`.")
    wait_seconds: float | None = Field(default=None, description="An estimate.")
    gives_way: bool = Field(default=False, description="Others go first, whatever its place.")
    unused: list[str] = Field(default=[], description="Uploaded scripts that are not run.")
    ignored: list[str] = Field(default=[], description="Uploaded files that are no scripts.")
    verdict: Verdict | None = None  # type: ignore[assignment]
    is_on_visible_data: bool = Field(
        default=False, description="Hidden results are withheld, so `verdict` leaves them out."
    )
    label: str | None = Field(default=None, description="The verdict as the pages word it.")
    mark: CountedMark | None = Field(
        default=None, description="Yours, once there is a verdict. Null for practice and for staff."
    )
    score: SubmissionScore | None = Field(
        default=None, description="Null until it is graded, for a rejection, and for practice."
    )
    standing: Standing | None = Field(default=None, description="Null for practice and for staff.")
    notes: list[str] = Field(default=[], description="What else its sender should know.")


class UploadWarning(BaseModel):
    """Something that makes an upload look like a slip."""

    code: str = Field(description="`same-files` or `one-file-for-two-roles`.")
    message: str
    submission: int | None = Field(default=None, description="The one with the same files.")


class Refusal(BaseModel):
    """Why a request was not carried out."""

    detail: str
    warnings: list[UploadWarning] = Field(
        default=[], description="If any, the upload is taken when it comes again without `warn`."
    )
