"""The folder of one streaming job: its programs, its inputs and its wardens' reports."""

import re
from dataclasses import replace
from pathlib import Path

from sandbox.files.placing import join_files, place_file
from sandbox.jail.warden_folder import WardenFolder
from sandbox.streaming.job import Job, JobResult

_OTHER_CODECS = (".bz2", ".deflate", ".lz4", ".snappy", ".zst")


class JobFolder(WardenFolder):
    """A wardens' folder that holds a job's mappers, combiner and reducer."""

    def __init__(self, path: Path, job: Job) -> None:
        programs = {f"map-{number}": each.mapper for number, each in enumerate(job.inputs)}
        if job.combiner:
            programs["combine"] = job.combiner
        if job.reducer:
            programs["reduce"] = job.reducer
        super().__init__(path, programs, job.python, job.limits, job.keep, job.together)
        self._job = job

    def place_inputs(self) -> None:
        """Puts the job's inputs where Hadoop is told to look for them."""
        for number, each in enumerate(self._job.inputs):
            place_file(each.path, self.path / input_name(self._job, number))

    def result(self, engine_error: str | None, output: Path) -> JobResult:
        """Gathers the wardens' reports, and joins the files that scripts wrote into `output`."""
        result = JobResult(self.script_runs(engine_error))
        pieces = sorted((self.path / "written").iterdir())
        if pieces and not result.failure:
            return replace(result, written=join_files(pieces, output / "_written"))
        return result


def input_name(job: Job, number: int) -> str:
    """Returns an input's path within a job's folder. The warden picks the mapper by this path."""
    each = job.inputs[number]
    # Hadoop skips a name that starts with _ or a dot, and reads some characters as a pattern.
    file_name = re.sub(r"[^A-Za-z0-9._-]", "_", each.file_name).lstrip("._") or "file"
    if file_name.endswith(_OTHER_CODECS):  # or Hadoop alone would unpack it
        file_name += ".txt"
    return f"input/{number}/{each.name}/{file_name}"
