"""Follows a script's imports into its author's own modules."""

import ast
from abc import abstractmethod
from collections.abc import Mapping, Sequence

from core.uploads.import_paths import absolute_name, files_loaded

from . import library
from .expressions import MODULE, Evaluator
from .state import Binding, Frame
from .values import Value


class Importer(Evaluator):
    """An evaluator that also follows imports of the author's own modules."""

    def __init__(self, modules: Mapping[str, ast.Module]) -> None:
        """`modules` is by file, as `lib/util.py`."""
        super().__init__()
        self._trees = modules
        self._frames: dict[str, Frame] = {}

    @abstractmethod
    def block(self, statements: Sequence[ast.stmt]) -> None: ...

    def imported(self, node: ast.Import | ast.ImportFrom) -> dict[str, Value]:
        """Gives the values that an import statement binds, by name."""
        bound = {}
        for each in node.names:
            if isinstance(node, ast.Import):
                if not self._load(each.name):
                    bound[each.asname or each.name] = library.outside(each.name)
                else:
                    name = each.name if each.asname else each.name.split(".")[0]
                    bound[each.asname or name] = Value(MODULE, detail=name)
                continue
            module = absolute_name("." * node.level + (node.module or ""), self.file) or ""
            if not self._load(f"{module}.{each.name}"):
                bound[each.asname or each.name] = library.outside(f"{node.module}.{each.name}")
            elif each.name == "*":
                bound |= {name: known.value for name, known in self._variables(module).items()}
            else:
                bound[each.asname or each.name] = self.member(module, each.name)
        return bound

    def member(self, module: str, name: str) -> Value:
        """Gives a variable of an own module, or else the module of that name within it."""
        known = self._variables(module).get(name)
        return known.value if known else Value(MODULE, detail=f"{module}.{name}")

    def _variables(self, module: str) -> dict[str, Binding]:
        stem = module.replace(".", "/")
        frame = self._frames.get(f"{stem}/__init__.py") or self._frames.get(f"{stem}.py")
        self.spend(len(self.state.variables) // 16)
        return {
            name: binding
            for (number, name), binding in self.state.variables.items()
            if frame and number == frame.number
        }

    def _load(self, module: str) -> bool:
        """Runs each file that the import loads, once. False if none is the author's."""
        files = files_loaded(module, self._trees)
        for file in files:
            if file not in self._frames:
                importing_frame = self.frame
                importing_file = self.file
                # Calls count upwards from the script's own frame, and modules downwards.
                self._frames[file] = Frame(-1 - len(self._frames), None)
                self.frame = self._frames[file]
                self.file = file
                self.block(self._trees[file].body)
                self.frame = importing_frame
                self.file = importing_file
        return bool(files)
