"""Guesses a problem's packages, its allowed imports and whether the order of rows counts."""

import re
import sys
from collections.abc import Collection
from pathlib import PurePosixPath

from core.text.display import listed
from core.text.package_names import package_for
from core.uploads.import_search import ImportSearch
from problems.guessing.folder import DroppedFolder
from problems.guessing.proposal import Proposal, Use
from problems.kinds.table import MANIFESTS

_ONLY_THESE = re.compile(
    r"""
    (?: only \s (?: import | use ) | (?: import | use ) \s only | allowed \s (?: imports | modules )
      | (?: imports | modules ) \s allowed
      | no \s (?: imports | modules ) \s (?: other | except | but ) )
    (?P<rest> [^.\n]{1,200} )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ANY_ORDER = re.compile(
    r"\bin any order|order\b[^.\n]{0,40}(does not|doesn.t|will not) (matter|count)", re.IGNORECASE
)
_SORTED = re.compile(
    r"""
    \b (?: output | print | results? | write ) \b (?: (?! input ) [^.\n] ){0,100}
    (?: (?: sorted | ordered ) \s by | (?: as | des ) cending \s order )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def guess_rules(folder: DroppedFolder, proposal: Proposal, offered: Collection[str]) -> None:
    """Fills in the rules. `offered` are the Python packages that a problem may name."""
    manifest = MANIFESTS[proposal.kind]
    imported = _imported_by_solutions(folder, proposal)
    given = {*manifest.framework_modules, *manifest.included_packages, proposal.kind}
    needed = {package_for(each) for each in imported - given - sys.stdlib_module_names}
    proposal.packages = sorted(needed.intersection(offered))
    if lacking := [f"`{each}`" for each in sorted(needed.difference(offered))][:5]:
        proposal.questions.append(
            f"Does the solution need {listed(lacking)}? This server does not offer that. Ask its "
            "admin to add it to the list of packages."
        )
    if found := _ONLY_THESE.search(proposal.statement):
        # Plain words such as "string" and "time" name modules too, so marked ones come first.
        said = re.findall(r"`(\w+)`", found["rest"]) or re.findall(r"\w+", found["rest"])
        modules = [each for each in said if each in sys.stdlib_module_names or each in imported]
        if imported and modules and imported - given <= set(modules):
            proposal.imports = list(dict.fromkeys(modules))
    if _ANY_ORDER.search(proposal.statement):
        proposal.order = "any"
    elif _SORTED.search(proposal.statement):
        proposal.order = "exact"
    elif any(len(proposal.paths(Use.EXPECTED, name)) > 1 for name in proposal.datasets):
        proposal.order = "any"  # which part file has a row depends on the number of reducers


def _imported_by_solutions(folder: DroppedFolder, proposal: Proposal) -> set[str]:
    """Names the top-level Python modules that solutions import, but for their own files."""
    paths = proposal.paths(Use.SOLUTION)
    own = {part for path in paths for part in PurePosixPath(path).with_suffix("").parts}
    imported = set()
    for path in paths:
        if path.lower().endswith((".py", ".ipynb")):
            imported.update(ImportSearch(folder.text(path).encode()).imports)
    return {name.partition(".")[0] for name in imported} - own - {"", "google"}
