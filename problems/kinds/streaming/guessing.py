"""Guesses a streaming problem's stages: from the commands that run it, or its scripts' names."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from core.text.display import listed
from core.uploads.mend import has_shebang
from problems.guessing.job import Clues, JobGuess, JobGuesser
from problems.guessing.words import words_in

Stage = dict[str, Any]

_PHASES = {
    "combiner": re.compile(r"combin(er|e)|^c(?=\d)"),
    "reducer": re.compile(r"reduc(er|e)|^r(ed)?(?=\d|$)|(?<=_)red$"),
    "mapper": re.compile(r"map(per)?|^m(?=\d|$)"),
}
_ORDINALS = {"first": "1", "second": "2", "third": "3", "one": "1", "two": "2", "three": "3"}
_KEYS = {
    "-numReduceTasks": "reducers",
    "mapreduce.job.reduces": "reducers",
    "mapred.reduce.tasks": "reducers",
    "stream.num.map.output.key.fields": "key_fields",
    "stream.map.output.field.separator": "separator",
    "mapreduce.partition.keypartitioner.options": "partition",
    "mapred.text.key.partitioner.options": "partition",
    "mapreduce.partition.keycomparator.options": "sort",
    "mapred.text.key.comparator.options": "sort",
}
_MAX_TASKS = 32


class StreamingGuesser(JobGuesser):
    """Scripts that read their standard input."""

    sign = re.compile(r"\bstdin\b|\bfileinput\b|\binput\(\)|\bopen\(0\b")

    def guess(self, clues: Clues) -> JobGuess:
        scripts = [name for name in clues.sources if name.endswith(".py") and "/" not in name]
        stages = _from_commands(scripts, clues)
        questions: list[str] = []
        by_name = _from_names(scripts, clues, questions)
        if _scripts_of(by_name) - _scripts_of(stages):
            stages = by_name
        else:
            questions.clear()
        run = _scripts_of(stages)
        unused = [
            each for each in scripts if each not in run and self.sign.search(clues.sources[each])
        ]
        if unused:
            questions.append(
                f"What is {listed([f'`{each}`' for each in unused[:5]])}? No stage runs it. "
                "To say, name it like `mapper.py`, `combiner.py` or `reducer2.py`."
            )
        has_shebangs = all(has_shebang(clues.sources[each].encode(), True) for each in run)
        return JobGuess(
            {"rules": {} if has_shebangs else {"shebang": "warn"}, "stage": stages}, questions
        )

    def name_as_in(self, reference: Collection[str], name: str) -> str:
        same = [each for each in reference if _place_of(each) == _place_of(name)]
        return same[0] if name not in reference and len(same) == 1 and _place_of(name) else name


def _scripts_of(stages: Sequence[Stage]) -> set[str]:
    named = [stage[phase] for stage in stages for phase in _PHASES if phase in stage]
    return {each for one in named for each in (one.values() if isinstance(one, dict) else [one])}


def _place_of(script: str) -> tuple[str, str] | None:
    """Gives a script's phase, and the rest of its name, which says what job it belongs to."""
    stem = PurePosixPath(script).stem.lower()
    for phase, pattern in _PHASES.items():
        if pattern.search(stem):
            return phase, " ".join(_ORDINALS.get(w, w) for w in words_in(pattern.sub(" ", stem)))
    return None


def _from_names(scripts: Sequence[str], clues: Clues, questions: list[str]) -> list[Stage]:
    jobs: dict[str, Stage] = defaultdict(dict)
    by_input = {}
    for script in scripts:
        phase, job = _place_of(script) or ("", "")
        inputs = [name for name in clues.inputs if _is_for(job, name)]
        if phase == "mapper" and inputs and len(clues.inputs) > 1:
            by_input[inputs[0]] = script
        elif phase:
            jobs[job].setdefault(phase, script)
    names = sorted(jobs, key=lambda job: _rank(job, jobs[job], clues.statement))
    stages = [jobs[name] for name in names if "mapper" in jobs[name]]
    if by_input:
        stages.insert(0, {"mapper": by_input})
    for leftover in (jobs[name] for name in names if "mapper" not in jobs[name]):
        if fitting := [stage for stage in stages if stage.keys().isdisjoint(leftover)]:
            fitting[0].update(leftover)
    unnumbered = [
        name for name in names if "mapper" in jobs[name] and not re.search(r"\d|^$", name)
    ]
    if len(unnumbered) > 1:
        questions.append(
            "In which order do the jobs run? Check the drawing. To change it, number the scripts, "
            "as `mapper1.py` and `mapper2.py`."
        )
    return stages


def _is_for(job: str, input_name: str) -> bool:
    return input_name.removesuffix("s") in [word.removesuffix("s") for word in job.split()]


def _rank(job: str, stage: Stage, statement: str) -> tuple[int, int]:
    """Orders jobs by their numbers, or else as the statement names their scripts."""
    number = re.search(r"\d+", job)
    return int(number[0]) if number else 0, max(map(statement.find, stage.values()))


def _from_commands(scripts: Sequence[str], clues: Clues) -> list[Stage]:
    """Takes Hadoop's commands or, if there are none, a shell's `mapper | sort | reducer`."""
    on_hadoop = [_hadoop_job(command, scripts) for command in clues.commands]
    piped = [stage for command in clues.commands for stage in _piped_jobs(command, scripts)]
    stages: dict[tuple[str, str], Stage] = {}
    for stage in [each for each in on_hadoop if "mapper" in each] or piped:
        stages.setdefault((stage["mapper"], stage.get("reducer", "")), stage)
    return list(stages.values())


def _hadoop_job(command: Sequence[str], scripts: Sequence[str]) -> Stage:
    stage: Stage = {}
    for option, value in pairwise([*command, ""]):
        setting, _, given = option.removeprefix("-D").partition("=")
        given = given or value
        if option.removeprefix("-") in _PHASES and option.startswith("-"):
            _add_script(stage, option.removeprefix("-"), value.split(), scripts)
        elif option == "-cmdenv" and "=" in value and "$" not in value:
            stage.setdefault("env", {}).update([value.split("=", 1)])
        elif _KEYS.get(setting) in ("reducers", "key_fields"):
            if re.fullmatch(r"[0-9]{1,4}", given):
                stage[_KEYS[setting]] = min(int(given), _MAX_TASKS)
        elif setting in _KEYS and "$" not in given:
            stage[_KEYS[setting]] = given.replace("\\t", "\t")
    return stage


def _piped_jobs(command: Sequence[str], scripts: Sequence[str]) -> list[Stage]:
    stages: list[Stage] = []
    is_sorted = False
    for step in map(str.split, " ".join(command).split(" | ") if "|" in command else []):
        if is_sorted and stages and "reducer" not in stages[-1]:
            _add_script(stages[-1], "reducer", step, scripts)
        else:
            stage: Stage = {}
            _add_script(stage, "mapper", step, scripts)
            stages += [stage] if stage else []
        is_sorted = "sort" in step
    return stages


def _add_script(stage: Stage, phase: str, command: Sequence[str], scripts: Sequence[str]) -> None:
    """Adds the script that a command runs, if it is one of these, with its arguments."""
    by_lower_case = {script.lower(): script for script in scripts}
    for place, word in enumerate(command):
        if script := by_lower_case.get(PurePosixPath(word).name.lower()):
            stage[phase] = script
            arguments = [PurePosixPath(each).name for each in command[place + 1 :]]
            if arguments and not any("$" in each for each in arguments):
                stage.setdefault("args", {})[script] = arguments
            return
