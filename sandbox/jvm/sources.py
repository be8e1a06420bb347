"""Lists the Java sources that every launcher is built with."""

from pathlib import Path

from sandbox.jail.source import PACKAGE, required_files

_OLDER_PACKAGES = ("javafx/", "mapgrade/older/")


def shared_sources() -> list[Path]:
    return [*required_files(PACKAGE / "jvm", "common/*.java"), *older_sources()]


def older_sources() -> list[Path]:
    """Lists the stand-ins for what Java 8 and Hadoop 2 had."""
    return required_files(PACKAGE / "jvm", "older/*.java")


def is_older(class_file: str) -> bool:
    """Whether a class, given by its path in a jar, stands in for one that older programs use."""
    return class_file.startswith(_OLDER_PACKAGES)
