"""What pages say of an mrjob problem: how the job is started, and what its answer is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.text.display import listed
from core.uploads.python_project import script_stem
from problems.dataset import SOLE_INPUT
from problems.description import Box, Fact, Flow, JobDescription, Variations, Wording
from problems.editor.field_types import COMMAND_LINE
from problems.kinds.mrjob.keys import MRJOB_VERSION
from problems.kinds.program_description import misplaced_keys

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.mrjob.manifest import MrjobManifest

_NO_JARS = "an mrjob job can use no jars. For Python packages, set `packages`."

WORDING = Wording(
    kind_label="mrjob: one Python class, with steps of the student’s own",
    job_heading="How your job is run",
    everything_importable="The standard library and mrjob",
    files_to_check="YOUR_JOB.py",
    limited_unit="task",
    automatic_order="Automatic: any order passes.",
    misplaced_keys=misplaced_keys("mrjob") | {"libraries": _NO_JARS, "program.libraries": _NO_JARS},
    variations=Variations(
        heading="Schedules",
        rule="An answer must stay right however the input is split, in whatever order a key’s "
        "values arrive, and however often a combiner runs.",
        option="Also try other splits and orders of values",
    ),
)
_STEPS = (
    "Each runs as a Hadoop Streaming job, as under `-r hadoop`, with its `jobconf` and "
    "`SORT_VALUES`. Tasks share no variables. Steps that run a command, a jar or Spark are refused."
)
_ANSWER = (
    "The output of your last step. What your script prints before or after it launches the job is "
    "no part of it."
)


def describe_job(manifest: MrjobManifest) -> JobDescription:
    """Draws the inputs, the command and the answer. No dataset's own value is shown."""
    program = manifest.program
    inputs = manifest.dataset[0].input_names if manifest.dataset else [SOLE_INPUT]
    words = [*program.args, *(f"{{{name}}}" for name in program.unnamed(inputs))]
    call = f"{script_stem(program.main or 'job')}.py {COMMAND_LINE.show(words)}"
    drawing = Flow(
        [[Box("dataset", name, is_data=True)] for name in inputs],
        [Box("your job", call), Box("answer", "the last step’s output", is_data=True)],
    )
    versions = [f"Python {manifest.python}", f"mrjob {MRJOB_VERSION}"]
    versions += [f"`{name}`" for name in manifest.all_packages]
    facts = [
        Fact("Runs on", f"{listed(versions)}. No shebang is needed."),
        Fact("Command", f"`python {call}`. A name in braces is an input or a dataset’s value."),
        Fact("Steps", _STEPS),
        Fact("Answer", _ANSWER),
    ]
    return JobDescription([drawing], facts=facts)
