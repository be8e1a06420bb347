"""The table `[rules]` of `problem.toml`."""

from typing import Annotated, Literal

from pydantic import Field

from core.base import Frozen
from core.uploads.numbered import number_in
from problems.key_types import AnyCase, Dotted, ScriptOrPattern

Imports = Literal["stdlib"] | tuple[Dotted, ...]


class ScriptRules(Frozen):
    """One script's own rules, each in place of the problem's."""

    imports: Imports | None = None
    forbid: tuple[Dotted, ...] | None = None


class Rules(Frozen):
    """What is checked in a submission before it may run."""

    shebang: Annotated[Literal["require", "python3", "warn"], AnyCase] = "require"
    """With `python3`, any shebang that starts Python 3 will do."""
    line_endings: Annotated[Literal["require", "warn"], AnyCase] = "require"
    imports: Imports = "stdlib"
    forbid: tuple[Dotted, ...] = ()
    script: dict[ScriptOrPattern, ScriptRules] = Field(default_factory=dict)

    @property
    def takes_any_python3(self) -> bool:
        return self.shebang == "python3"

    def imports_for(self, script: str) -> Imports:
        """Gives what a script may import: by its own rule, or else by the problem's."""
        own = self._own_rules(script).imports
        return self.imports if own is None else own

    def forbidden_in(self, script: str) -> tuple[str, ...]:
        """Gives what a script may not use: by its own rule, or else by the problem's."""
        own = self._own_rules(script).forbid
        return self.forbid if own is None else own

    def _own_rules(self, script: str) -> ScriptRules:
        """Finds a script's rules by its name, or else by its chain's: `map#.py` for `map2.py`."""
        if script in self.script:
            return self.script[script]
        patterns = (name for name in self.script if number_in(name, script) is not None)
        return self.script.get(next(patterns, script), ScriptRules())
