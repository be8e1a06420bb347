"""The class that a student chose at the upload is the one that is built."""

import pytest

from core.uploads.java.main_choice import MAIN_CHOICE, choice_file, main_to_run
from tests.support.java_programs import Compiled
from tests.support.java_uploads import main_class, selected


@pytest.mark.parametrize(
    ("required", "chosen", "run"),
    [
        ("Top", "films.Top", "films.Top"),
        ("Top", "films.OldTop", "Top"),
        ("films.Top", "old.Top", "films.Top"),
        ("Jobs.Top", "films.Jobs$Top", "films.Jobs$Top"),
        (None, "Top", "Top"),
    ],
)
def test_a_choice_counts_if_it_has_the_required_name(required, chosen, run):
    assert main_to_run({MAIN_CHOICE: choice_file(chosen)}, required) == run


def test_the_choice_is_built_beside_namesakes_and_latin_1_names(tmp_path, local):
    sources = {
        "new/Top.java": main_class("Top", "Año(); new old.Top", "films"),
        "new/Año.java": "package films; public class Año {}".encode("latin-1"),
        "old/Top.java": main_class("Top", package="old"),
    }
    files = selected(sources, required="Top", main="films.Top").scripts
    built = Compiled(tmp_path, local, files, 'program.main = "Top"').built
    assert (built.main_class, built.findings) == ("films.Top", ())
    assert set(built.classes) == {"films.Top", "films.Año", "old.Top"}


def test_a_chosen_driver_with_a_stray_import_of_junit_is_built(tmp_path, local):
    driver = b"import org.junit.Test;\n" + main_class("Driver", "Pair")
    sent = selected({"Driver.java": driver, "Pair.java": main_class("Pair")}, main="Driver").scripts
    built = Compiled(tmp_path, local, selected(sent).scripts).built
    assert (built.main_class, built.findings) == ("Driver", ())
