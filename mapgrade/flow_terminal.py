"""Prints a run's data flow on stderr, so that it stays apart from the job's output."""

from core.results import job_view
from core.results.details import Flow, FlowJob, FlowSite, FlowStage
from core.text.display import counted
from mapgrade.printing import Styled, say_styled

INDENT = 4


def print_flow(flow: Flow) -> None:
    """Prints how much passed through each step."""
    say_styled(Styled(f"Data flow on {flow.dataset}", "bold"), stderr=True)
    for stage in flow.stages:
        _print_stage(stage, is_a_job=flow.program is not None)
    for job in flow.jobs:
        _print_job(job)
    if program := flow.program:
        summary = f"{program.main} ran {counted(program.jobs, 'job')}"
        say_styled(
            Styled(f"\n{summary} in {program.cpu_seconds:.1f} s of CPU time.", "dim"), stderr=True
        )


def _print_stage(stage: FlowStage, is_a_job: bool) -> None:
    """Prints a stage that the problem sets, or a MapReduce job that a whole program built."""
    unit = "record" if is_a_job else "line"
    name = stage.name[:1].upper() + stage.name[1:] if is_a_job else f"Stage {stage.name}"
    title = f"{name}, round {stage.round}" if stage.round else name
    say_styled(Styled(f"\n{title}", "bold"), stderr=True)
    for task in stage.tasks:
        amounts = f"  {counted(task.read.count, unit)} in, {task.printed.count:,} out"
        failed = Styled("  failed" if task.failed else "", "red")
        say_styled(f"{task.phase:<8}{task.script}", amounts, failed, indent=INDENT, stderr=True)


def _print_job(job: FlowJob) -> None:
    title = Styled(f"\n{job_view.job_title(job)}", "bold")
    say_styled(title, *_site(job.site), _trouble(job_view.trouble(job)), stderr=True)
    for stage in job.stages:
        heading = f"{job_view.stage_title(stage)}, {counted(stage.tasks, 'task')}"
        site = _site(None if stage.site == job.site else stage.site)
        say_styled(heading, *site, _trouble(job_view.trouble(stage)), indent=INDENT, stderr=True)
        sides = (job_view.what_came_in(stage), job_view.what_went_out(stage))
        if amounts := " → ".join(", ".join(side) for side in sides if side):
            say_styled(Styled(amounts, "dim"), indent=2 * INDENT, stderr=True)


def _site(site: FlowSite | None) -> list[Styled]:
    if site is None:
        return []
    return [Styled(f"  {site.call}", "cyan"), Styled(f" at {site.place}", "")]


def _trouble(words: str) -> Styled:
    return Styled(f"  {words}" if words else "", "red")
