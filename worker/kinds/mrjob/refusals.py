"""Finds why a job cannot be run as its author wrote it, and what they should be warned of."""

from collections.abc import Iterator

from core.text.display import listed, one_row
from worker.kinds.mrjob.description import Description, Job, Step

MOST_STEPS = 100
_MOST_NAMES_SHOWN = 5
_TEXT_FORMATS = (
    "org.apache.hadoop.mapred.TextInputFormat",
    "org.apache.hadoop.mapred.TextOutputFormat",
)


class RefusedJobError(Exception):
    """The job cannot be run. The message is for its author."""

    def __init__(self, message: str, code: str = "unsupported") -> None:
        super().__init__(message)
        self.code = code


def code(text: str) -> str:
    """Shows a job's own text within a message."""
    return "`" + one_row(text[:100]).replace("`", "'") + "`"


def job_in(description: Description | None) -> Job:
    """Gives the one job that a script launched, if that can be run."""
    if description is None:
        raise RefusedJobError(
            "No mrjob job was found here. Write a subclass of `mrjob.job.MRJob`, and call its "
            "`run()`. Give its `PARTITIONER` and the like as text.",
            "no-run",
        )
    job = description.job
    if job is None:
        raise RefusedJobError(
            "The script ends without launching its job. End it, outside the class, with "
            '`if __name__ == "__main__": YourJob.run()`.',
            "no-run",
        )
    if description.launches_again:
        raise RefusedJobError(
            "The script launches more than one job, and only one can be graded. "
            "Make them the steps of one job, in its `steps()`."
        )
    if not job.steps:
        raise RefusedJobError(
            "The job has no steps. Give its class a method named `mapper` or `reducer`, or a "
            "`steps()` that returns a list of `MRStep`s.",
            "no-steps",
        )
    if len(job.steps) > MOST_STEPS:
        raise RefusedJobError(f"The job has {len(job.steps):,} steps. Use at most {MOST_STEPS}.")
    if job.needs:
        raise RefusedJobError(
            f"{code(job.needs[0])} cannot be honoured here. Do the work in the job's methods."
        )
    for name in (job.input_format, job.output_format):
        if name and name not in _TEXT_FORMATS:
            raise RefusedJobError(
                f"The Java class {code(name)} is not available here: jobs read and write lines of "
                "text. To read a file as a whole, use `mapper_raw`."
            )
    return job


def refuse_unless_python(step: Step, number: int) -> None:
    """Refuses a step that does not consist of the job's own methods. `number` counts from 0."""
    if step.type != "streaming":
        raise RefusedJobError(f"It is a {code(step.type)} step, and only an `MRStep` can run here.")
    if step.commands:
        raise RefusedJobError(
            f"{code(step.commands[0])} runs a shell command, and tasks may start no other "
            "programs here. Do that work in a method."
        )
    if step.is_raw and number:
        raise RefusedJobError("Only the first step may have a `mapper_raw`.")


def warnings_about(description: Description, has_own_input: bool) -> Iterator[str]:
    """Says where the job is run otherwise than its script asks."""
    if description.reads_output:
        yield (
            "The answer is the last step's output. What the script does with that output "
            "afterwards, such as sorting or printing it, is not graded."
        )
    if has_own_input:
        yield "The script names an input of its own. The job is given the dataset's in its place."
    if description.job and (missing := description.job.missing_files[:_MOST_NAMES_SHOWN]):
        yield (
            f"The job asks for {listed([code(name) for name in missing])}, which its tasks will "
            "not find. They have only the problem's files, and the modules that you import."
        )
