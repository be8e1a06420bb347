"""A toy kind of job, as `problems/kinds` would hold it: one program that filters its input."""

from core.uploads.rules import UploadRules
from problems.editor.fields import Field
from problems.editor.kind_fields import KindFields
from problems.key_types import Script
from problems.manifest import Manifest


class FilterManifest(Manifest):
    editor_fields = KindFields(rules=[Field("entry", "Script that is run", default="main.py")])

    entry: Script = "main.py"
    """The file that is run. It may import any other file of its submission."""
    marking_notes: str = ""
    """For staff. It is not listed as public, so no student's copy may hold it."""

    @property
    def upload_rules(self):
        return UploadRules(reserved=self.reserved_names, takes_whole_tree=True)

    @property
    def summary(self):
        return "a filter"

    @classmethod
    def public_keys(cls):
        return super().public_keys() | {"entry": True}
