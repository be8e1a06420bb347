"""Runs JPlag on a class of Java programs. It comes from Maven, and needs a JDK of 21 or later."""

import subprocess
import sys
import tempfile
from pathlib import Path

from core.settings import Settings
from sandbox.runtimes.building import building, run_tool
from sandbox.runtimes.jdk import jdk_version
from sandbox.runtimes.maven import PLUGIN, maven_command, write_pom
from sandbox.runtimes.pins import Coordinate

VERSION = "6.0.0"
MODES = ("JPlag", "JPlag, hardened")
"""With its defaults; and with its normalising and match merging, which are against disguises."""

_PROGRAM = """
import de.jplag.JPlag;
import de.jplag.merging.MergingOptions;
import de.jplag.options.JPlagOptions;
import java.io.File;
import java.util.Set;

class Rank {
    public static void main(String[] args) throws Exception {
        var language = new de.jplag.java.JavaLanguage();
        var options = new JPlagOptions(language, Set.of(new File(args[0])), Set.of());
        if (Boolean.parseBoolean(args[2])) {
            options = options.withNormalize(true)
                .withMergingOptions(new MergingOptions().withEnabled(true));
        }
        for (var pair : JPlag.run(options).getComparisons(Integer.parseInt(args[1]))) {
            System.out.println("pair\\t" + pair.firstSubmission().getName()
                + "\\t" + pair.secondSubmission().getName());
        }
    }
}
"""


def ranked(mode: str, folder: Path, rows: int) -> list[tuple[str, str]]:
    """Lists the pairs of authors in a folder that JPlag finds the most alike."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "Rank.java").write_text(_PROGRAM)
        command = [str(_java()), "-XX:TieredStopAtLevel=1", "-cp", f"{_jars()}/*", "Rank.java"]
        command += [str(folder), str(rows), str(mode != MODES[0])]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"JPlag failed:\n{done.stderr[-3000:]}")
    lines = (line.split("\t") for line in done.stdout.splitlines())
    return [(line[1], line[2]) for line in lines if line[0] == "pair"]


def _java() -> Path:
    homes = [each.parent for each in sorted(Path("/usr/lib/jvm").glob("*/release"))]
    for home in homes:
        if jdk_version(home) >= 21 and (home / "bin/javac").exists():
            return home / "bin/java"
    sys.exit("JPlag needs a JDK of 21 or later in /usr/lib/jvm.")


def _jars() -> Path:
    folder = Settings().cache / "rivals" / f"jplag-{VERSION}"
    if not folder.exists():
        with building(folder) as draft:
            jars = [Coordinate("de.jplag", name, VERSION) for name in ("jplag", "java")]
            write_pom(draft, jars, left_out="none")
            copy = [f"{PLUGIN}:copy-dependencies", "-DoutputDirectory=jars"]
            run_tool("Maven could not fetch JPlag", [*maven_command(), *copy], draft)
    return folder / "jars"
