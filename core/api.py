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


class Refusal(BaseModel):
    """Why a request was not carried out."""

    detail: str
