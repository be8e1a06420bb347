"""Writes settings that hold Maven to the repositories which this machine has chosen.

Any pom may name a repository, even under the id of one of the machine's, and Maven would ask it.
Only a mirror overrules that. So each of the machine's repositories is made its own mirror, and the
mirror of every other is an empty folder.
"""

import re
import subprocess
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sandbox.errors import SandboxError
from sandbox.runtimes.maven import maven_command

_BUILT_IN_POM = "org/apache/maven/model/pom-4.0.0.xml"


def write_global_settings(target: Path, more: Mapping[str, str]) -> None:
    """Copies Maven's global settings, with those mirrors. `more` has further repositories, by id.

    Maven takes the first mirror that fits, so the user's and the installation's own still win.
    """
    home = _maven_home()
    settings = _read(home / "conf/settings.xml")
    profiles = _active_profiles([settings, _read(Path.home() / ".m2/settings.xml")])
    chosen = _repositories([*_built_in_poms(home), settings, *profiles]) | dict(more)
    mirrors = Element("mirrors")
    for old in settings.findall("mirrors"):
        mirrors.extend(old)
        settings.remove(old)
    for name, url in chosen.items():
        # A list, since a mirror of one bare id would go before all others.
        mirrors.append(_mirror(name, url, mirror_of=f"{name},{name}"))
    nowhere = target.with_name("nowhere")
    nowhere.mkdir()
    mirrors.append(_mirror("nowhere", nowhere.as_uri(), mirror_of="*"))
    settings.append(mirrors)
    target.write_bytes(ElementTree.tostring(settings))


def _maven_home() -> Path:
    maven = maven_command()[0]
    about = subprocess.run([maven, "--batch-mode", "--version"], capture_output=True, text=True)
    home = re.search(r"^Maven home: (.+)$", about.stdout, re.MULTILINE)
    if home is None:
        raise SandboxError("Maven does not start. See why with: mvn --version")
    return Path(home[1])


def _built_in_poms(home: Path) -> Iterable[Element]:
    """Reads the pom that every other inherits from, which names Maven's usual repository."""
    for path in home.glob("lib/maven-model-builder*.jar"):
        with zipfile.ZipFile(path) as jar:
            if _BUILT_IN_POM in jar.namelist():
                yield _parse(jar.read(_BUILT_IN_POM))


def _active_profiles(all_settings: list[Element]) -> list[Element]:
    named = {each.text for part in all_settings for each in part.iter("activeProfile")}
    return [
        profile
        for part in all_settings
        for profile in part.iter("profile")
        if profile.findtext("id") in named
        or profile.findtext("activation/activeByDefault") == "true"
    ]


def _repositories(parts: Iterable[Element]) -> dict[str, str]:
    """Gives the address of each repository by its id. A later part overrules an earlier one."""
    return {
        each.findtext("id", "").strip(): each.findtext("url", "").strip()
        for part in parts
        for each in [*part.iterfind("*/pluginRepository"), *part.iterfind("*/repository")]
    }


def _mirror(name: str, url: str, mirror_of: str) -> Element:
    mirror = Element("mirror")
    for tag, text in {"id": name, "url": url, "mirrorOf": mirror_of}.items():
        ElementTree.SubElement(mirror, tag).text = text
    return mirror


def _read(path: Path) -> Element:
    try:
        return _parse(path.read_bytes() if path.exists() else b"<settings/>")
    except ElementTree.ParseError as error:
        raise SandboxError(f"Maven's settings.xml on this machine is not XML: {error}.") from error


def _parse(content: bytes) -> Element:
    """Parses XML and drops its namespaces, which Maven does not need."""
    root = ElementTree.fromstring(content)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib.clear()
    return root
