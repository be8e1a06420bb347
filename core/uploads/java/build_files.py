"""Reads the main class that a pom, a Gradle or sbt script or a jar's manifest names.

Such a file is only searched. What it says counts only if a source really has that class.
"""

import re

from core.uploads.java.decoding import java_text
from core.uploads.java.main_choice import main_in_manifest

_XML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_XML_VALUE = re.compile(r"<([\w.-]{1,100})>([^<]{1,400})<")
_POM_KEYS = ("mainclass", "main-class", "main.class", "exec.mainclass", "start-class")
_PROPERTY = re.compile(r"\$\{([\w.-]+)\}")
_GRADLE_COMMENT = re.compile(r"//[^\n]*|(?<!\S)/\*.*?(?:\*/|\Z)", re.DOTALL)
_GRADLE_MAIN = re.compile(
    r"""(?:mainClass(?:Name|\.set)?|Main-Class["']\]?)(?:[\s=:(,]|to){1,20}["']([\w$.]{1,300})["']"""
)
_SBT_MAIN = re.compile(r'mainClass\b[^"\n]{0,80}Some\(\s*"([\w$.]{1,300})"')
_MAX_NAMED = 100


def mains_named_in(path: str, content: bytes) -> list[str]:
    """Lists the classes that a build file gives as main classes."""
    name = path.lower().strip()
    if name.endswith(".mf"):
        named = main_in_manifest(content)
        return [named] if named else []
    text = java_text(content)
    if name.endswith(".xml"):
        return _mains_in_pom(text)
    pattern = _SBT_MAIN if name.endswith(".sbt") else _GRADLE_MAIN
    return pattern.findall(_GRADLE_COMMENT.sub("", text))[:_MAX_NAMED]


def _mains_in_pom(text: str) -> list[str]:
    values = _XML_VALUE.findall(_XML_COMMENT.sub("", text))
    # Reversed, so that the first of a name wins: a dependency has a `groupId` too.
    properties = {key: value.strip() for key, value in reversed(values)}

    def value_of(found: re.Match[str]) -> str:
        return str(
            properties.get(found[1]) or properties.get(found[1].removeprefix("project."), "")
        )

    named = [value.strip() for key, value in values if key.lower() in _POM_KEYS]
    return [_PROPERTY.sub(value_of, value) for value in named[:_MAX_NAMED]]
