"""Groups a dropped folder's data into datasets, and decides which of them students see."""

from collections import defaultdict
from dataclasses import dataclass, field

from core.jobs.limits import MB
from problems.guessing import words
from problems.guessing.data_names import Data, Key, data_among
from problems.guessing.folder import DroppedFolder
from problems.guessing.proposal import Placement, Proposal, Use, left_out
from problems.guessing.side_files import SideFileSigns
from problems.guessing.words import has, word_set, words_in
from problems.naming import free_name, plain_name

MAX_DATASETS = 50
MAX_VISIBLE = 5 * MB
"""Anything larger that is called a sample may be a statistical one, and the graded data."""
_MAX_ASKED = 3


@dataclass
class _Dataset:
    inputs: list[Data] = field(default_factory=list)
    expected: Data | None = None

    @property
    def data(self) -> list[Data]:
        return [*self.inputs, *filter(None, [self.expected])]


def place_data(folder: DroppedFolder, proposal: Proposal, paths: list[str], code: str) -> None:
    """Places files of data. `code` is the reference's text, with the commands that run it."""
    _Sorter(folder, proposal, code).place(data_among(paths))


class _Sorter:
    """The steps of placing one folder's data, with what they all need."""

    def __init__(self, folder: DroppedFolder, proposal: Proposal, code: str) -> None:
        self.folder = folder
        self.proposal = proposal
        self.side_files = SideFileSigns(code)
        self.code_words = set(words_in(code))
        self.datasets: dict[Key, _Dataset] = defaultdict(_Dataset)

    def place(self, data: list[Data]) -> None:
        sides, others = self.side_files.part(data)
        if all(each.use is Use.EXPECTED for each in others):  # what the solution opens is its input
            sides, others = [], data
        outputs = [each for each in others if each.use is Use.EXPECTED]
        self._group([each for each in others if each.use is not Use.EXPECTED], outputs)
        shared = self._take_shared_inputs()
        self._part_unrelated_inputs()
        self._pair(outputs)
        names = self._write(shared)
        for side in sorted(sides, key=lambda each: each.is_secret):
            self._place_side_file(side, names)
        self._choose_visible(names, [*shared, *filter(self.side_files.is_doubtful, sides)])

    def _put(self, data: Data, placement: Placement) -> None:
        self.proposal.placements |= dict.fromkeys(data.files, placement)

    def _group(self, inputs: list[Data], outputs: list[Data]) -> None:
        """Gives each input the closest key that an output has too, or else that of its case."""
        whole = {each.whole_key for each in outputs}
        numbered = {each.numbered_key for each in outputs}
        has_named_inputs = any(each.use for each in inputs)
        for data in sorted(inputs, key=lambda each: has(each.path, words.STARTER | words.SOLUTION)):
            is_stray = has_named_inputs and not (data.use or data.folder or data.numbered_key)
            if data.whole_key in whole:
                key = data.whole_key
            elif is_stray and data.name and not self._is_in_code(data):
                self._put(data, left_out("Nothing says what it is for"))
                continue
            elif data.numbered_key in numbered or not (data.name or data.plain_key in numbered):
                key = data.numbered_key
            else:
                key = data.plain_key
            own = self.datasets[key].inputs
            if any(each.name == data.name and each.folder != data.folder for each in own):
                self._put(data, left_out("Another folder has this input too"))
            else:
                own.append(data)

    def _is_in_code(self, data: Data) -> bool:
        name = data.name.partition("_")[0]
        return not self.code_words.isdisjoint([name, name.removesuffix("s")])

    def _are_different_inputs(self, inputs: list[Data]) -> bool:
        """Whether these are tables of their own, and not more of the same."""
        by_name = {each.name: each for each in inputs}
        if len(by_name) < 2 or len(by_name) > 20:
            return False
        named = [each for each in by_name.values() if each.name]
        shapes = {self._shape(each) for each in by_name.values()}
        return len(shapes) > 1 or all(map(self._is_in_code, named))

    def _shape(self, data: Data) -> tuple[int, ...]:
        """Counts the separators in a table's first row. Plain text has no shape."""
        row = self.folder.head(data.files[0]).partition(b"\n")[0]
        is_table = has(data.files[0], word_set("csv tsv dat"))
        return tuple(map(row.count, (b",", b"\t", b"::", b"|"))) if is_table else ()

    def _take_shared_inputs(self) -> list[Data]:
        """Finds `movies.csv` beside `ratings_small.csv` and `ratings_large.csv`."""
        base = self.datasets.get(())
        others = [data for key, each in self.datasets.items() if key for data in each.inputs]
        if not base or not others or not all(each.name for each in others):
            return []
        names = {each.name for each in others}
        shared = [each for each in base.inputs if each.name and each.name not in names]
        if not self._are_different_inputs([*shared, *others]):
            return []
        base.inputs = [each for each in base.inputs if each not in shared]
        if not base.inputs:
            del self.datasets[()]
        return shared

    def _part_unrelated_inputs(self) -> None:
        """Makes a dataset of each of `tests/empty.txt` and `tests/long-lines.txt`."""
        for key, dataset in list(self.datasets.items()):
            inputs = dataset.inputs
            if len(inputs) < 2 or self._are_different_inputs(inputs):
                continue
            last = inputs[0].folder.rpartition("/")[2]
            is_one_each = has(last, words.TESTS | {"inputs", "datasets", "samples", "examples"})
            if not last or is_one_each or inputs[0].path.endswith(".in"):
                del self.datasets[key]
                for data in inputs:
                    self.datasets[data.whole_key].inputs.append(data)
            else:
                self.proposal.questions.append(
                    f"Are the {len(inputs)} files in `{inputs[0].folder}` read together? They were "
                    "taken as one input. To grade on each, give each a dataset of its own."
                )

    def _pair(self, outputs: list[Data]) -> None:
        unpaired = []
        for data in sorted(outputs, key=lambda each: each.whole_key not in self.datasets):
            dataset = self.datasets.get(data.whole_key) or self.datasets.get(data.numbered_key)
            if dataset and not dataset.expected:
                dataset.expected = data
            else:
                unpaired.append(data)
        lacking = [each for each in self.datasets.values() if not each.expected]
        # It might be the answer to other data, so a sample never gets it.
        is_for_a_sample = any(data.is_named_as_visible for each in lacking for data in each.inputs)
        if len(unpaired) == len(lacking) == 1 and not is_for_a_sample:
            lacking[0].expected = unpaired.pop()
        for data in unpaired:
            self._put(data, left_out("An output, with no input of the same name"))
        if unpaired and lacking:
            self.proposal.questions.append(
                f"Which dataset is `{unpaired[0].path}` the output of? It is left out, and the "
                "reference solution makes any expected output that is not given."
            )

    def _write(self, shared: list[Data]) -> dict[Key, str]:
        """Names the datasets, and places their files."""
        names: dict[Key, str] = {}
        for data in shared:
            self._put(data, Placement(Use.INPUT, "", plain_name(data.name, "shared")))
        for key, dataset in self.datasets.items():
            if len(names) == MAX_DATASETS:
                for data in dataset.data:
                    self._put(data, left_out(f"A problem may have {MAX_DATASETS} datasets"))
                continue
            said = ("test", *key) if key and key[0].isdecimal() else key
            if not said and len(dataset.inputs) == 1:
                said = (dataset.inputs[0].name,)
            name = names[key] = free_name(plain_name(" ".join(said), "main"), names.values())
            are_named = bool(shared) or self._are_different_inputs(dataset.inputs)
            for data in dataset.inputs:
                input_name = plain_name(data.name, "input") if are_named else ""
                self._put(data, Placement(Use.INPUT, name, input_name))
            if dataset.expected:
                self._put(dataset.expected, Placement(Use.EXPECTED, name))
        return names

    def _place_side_file(self, side: Data, names: dict[Key, str]) -> None:
        group = names.get(side.numbered_key, "") if side.numbered_key else ""
        placed = self.proposal.paths(Use.SIDE_FILE, group)
        if any(path.rpartition("/")[2] == side.file_name for path in placed):
            self._put(side, left_out("Another folder has this side file too"))
        else:
            self._put(side, Placement(Use.SIDE_FILE, group))

    def _choose_visible(self, names: dict[Key, str], doubtful: list[Data]) -> None:
        """Makes a dataset visible only if every file that students would get is named so."""
        samples = {
            name: self.datasets[key]
            for key, name in names.items()
            if all(each.is_named_as_visible for each in self.datasets[key].data)
        }
        doubts: dict[str, str] = {}
        for name, dataset in samples.items():
            given = [each for each in doubtful if self._goes_with(each, name)]
            given += [each for each in dataset.inputs if each.is_secret or each.may_be_graded]
            given += [each for each in dataset.data if self._size(each) > MAX_VISIBLE]
            if len(samples) == len(names):  # then the word tells no dataset from another
                given += [each for each in dataset.inputs if not each.is_plainly_a_sample]
            if given:
                doubts.setdefault(given[0].path, name)
            else:
                self.proposal.visible.add(name)
        ask = self.proposal.questions.append
        for path, name in list(doubts.items())[:_MAX_ASKED]:
            ask(f"May students have `{path}`? Until you say so, `{name}` is hidden.")
        if doubts:
            return
        if not names:
            ask("Where is the data? None was found. Mark an input below, or add one later.")
        elif not self.proposal.visible:
            ask(
                "May students see one of the datasets? None is named as a sample, so all are "
                "hidden, and a student would get no diff and no hint."
            )
        elif len(self.proposal.visible) == len(names):
            ask("Is there no hidden data? A program that only prints the sample's answer passes.")

    def _goes_with(self, data: Data, dataset: str) -> bool:
        placed = self.proposal.placements[data.files[0]]
        return placed.use is not Use.LEFT_OUT and placed.group in ("", dataset)

    def _size(self, data: Data) -> int:
        return sum(map(self.folder.size, data.files))
