"""Says what sort of file something is, by its name or its first bytes, and what to do about it."""

import re
from dataclasses import dataclass

from core.text.display import listed
from core.uploads.languages import JAVA, PYTHON, SCALA, SourceLanguage

HEAD_SIZE = 512
"""How many of a file's first bytes tell its type."""


@dataclass(frozen=True)
class FileType:
    """A type of file: how to recognise it, and what to tell somebody who sent it."""

    noun: str
    """With its article: "a PDF"."""
    remedy: str
    """What to do if the file was meant to be a source, or to hold one.

    `{ending}`, `{noun}` and `{language}` stand for those of the language that is wanted.
    """
    suffixes: tuple[str, ...]
    signature: bytes | None = None
    """A pattern for the first bytes, which no working Python script may match."""
    languages: tuple[SourceLanguage, ...] = ()
    """The only languages for which the remedy holds, unless it holds for any."""

    @property
    def advice(self) -> str:
        """The remedy, where Python is wanted."""
        return self.advice_for(PYTHON)

    def advice_for(self, wanted: SourceLanguage) -> str:
        names = [each.name for each in self.languages]
        fitting = [each.ending for each in wanted.choices or [wanted] if each.name in names]
        remedy = self.remedy if fitting or not names else _OTHER_LANGUAGE
        ending = listed(fitting, "or") or wanted.ending
        return remedy.format(ending=ending, noun=wanted.noun, language=wanted.name)

    def begins(self, content: bytes) -> bool:
        """Whether the content has this type's signature."""
        return bool(self.signature and re.match(self.signature, content[:HEAD_SIZE], re.DOTALL))

    def explain(self, name: str, wanted: SourceLanguage = PYTHON) -> str:
        """Says that the named file is of this type, and what to do."""
        return f"{name} is {self.noun}, not a {wanted.full_noun}. {self.advice_for(wanted)}"


_COMPILED = (SCALA, JAVA)
_SEND_SCRIPT = "Send the {ending} file itself."
_OTHER_LANGUAGE = "This problem takes {language} {noun}s ({ending})."
_SEND_SOURCES = "Send the {ending} files that it was made from, or the project's folder."
_RENAME = "If it is the {noun}, end its name in {ending}."
_SAVE_AS_TEXT = (
    "Paste the code into a code editor, and save it as plain text with the ending {ending}."
)
_REPACK = "Send the {ending} files themselves, or a .zip or .tar.gz of them."
_TEXT_START = rb"(\xef\xbb\xbf)?\s*"
# A zip's first entry has its name 30 bytes in.
_FIRST_ZIP_ENTRY = rb"PK\x03\x04.{26}"

ZIP = FileType("a zip archive", _REPACK, (".zip",), rb"PK(\x03\x04|\x05\x06|\x07\x08)")
TAR = FileType("a tar archive", _REPACK, (".tar",), rb".{257}ustar(\x00|  \x00)")
GZIP = FileType("a file compressed with gzip", _REPACK, (".gz", ".tgz"), rb"\x1f\x8b\x08")
BZIP2 = FileType(
    "a file compressed with bzip2", _REPACK, (".bz2", ".tbz", ".tbz2"), rb"BZh[1-9]1AY&SY"
)
XZ = FileType(
    "a file compressed with xz", _REPACK, (".xz", ".txz", ".lzma", ".tlz"), rb"\xfd7zXZ\x00"
)
READABLE_ARCHIVES = (ZIP, GZIP, BZIP2, XZ, TAR)

OTHER_ARCHIVES = (
    FileType("a RAR archive", _REPACK, (".rar",), rb"Rar!\x1a\x07"),
    FileType("a 7z archive", _REPACK, (".7z",), rb"7z\xbc\xaf\x27\x1c"),
    FileType("a Zstandard archive", _REPACK, (".zst", ".tzst"), rb"\x28\xb5\x2f\xfd"),
    FileType(
        "an archive of a sort that is not read here",
        _REPACK,
        (".lz", ".lz4", ".z", ".cab", ".zipx", ".sitx", ".dmg", ".iso"),
    ),
)

NOTEBOOK = FileType(
    "a Jupyter notebook",
    "It must be exported as .py: use File > Save and Export Notebook As > Executable Script, "
    "or in Colab File > Download > Download .py.",
    (".ipynb",),
    _TEXT_START + rb'\{\s*"(cells"\s*:\s*\[|nbformat"\s*:|metadata"\s*:\s*\{)',
    (PYTHON,),
)
RICH_TEXT = FileType(
    "rich text (RTF)",
    "It must be saved as plain text: in TextEdit, choose Format > Make Plain Text, or use a code "
    "editor.",
    (".rtf", ".rtfd"),
    _TEXT_START + rb"\{\\rtf",
)

ZIPPED_DOCUMENTS = (
    FileType("a Word document", _SAVE_AS_TEXT, (".doc", ".docx", ".docm")),
    FileType(
        "an archive of Databricks notebooks",
        "Export the notebook with File > Export, as a {ending} file.",
        (".dbc",),
    ),
    FileType("a spreadsheet", _SEND_SCRIPT, (".xls", ".xlsx", ".ods", ".numbers")),
    FileType("a slide deck", _SEND_SCRIPT, (".ppt", ".pptx", ".odp")),
    FileType(
        "a Word or other office document",
        _SAVE_AS_TEXT,
        (".odt", ".pages"),
        rb"\xd0\xcf\x11\xe0|%b(\[Content_Types\]\.xml|_rels/|word/|mimetype)" % _FIRST_ZIP_ENTRY,
    ),
    FileType(
        "a Java archive (jar)",
        _SEND_SOURCES,
        (".jar",),
        _FIRST_ZIP_ENTRY + rb"META-INF/",
        _COMPILED,
    ),
)
"""These may be zips inside, and are never opened."""

LIKE_JAVA = (
    FileType(
        "Java source code",
        _OTHER_LANGUAGE,
        (".java",),
        _TEXT_START + rb"(package [\w.]+;|import (java|org\.apache)\.[\w.*]+;|public class )",
    ),
    FileType(
        "source code in Java or a similar language", _OTHER_LANGUAGE, (), _TEXT_START + rb"/[/*]"
    ),
)

# Documents come before ZIP, so that their closer signatures are tried first.
_TYPES = (
    NOTEBOOK,
    RICH_TEXT,
    *ZIPPED_DOCUMENTS,
    FileType("a PDF", _SEND_SCRIPT, (".pdf",), rb"%PDF-"),
    FileType(
        "a picture",
        _SEND_SCRIPT,
        (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".heic", ".tif", ".tiff", ".svg"),
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,12}[\x00\x80-\xff]|RIFF.{3}\x00WEBP|\x00{3}.ftyphei",
    ),
    FileType(
        "a web page",
        "Download the raw {ending} file, and not the page that shows it.",
        (".html", ".htm", ".mhtml", ".webarchive"),
        _TEXT_START + rb"(?i:<!doctype html|<html[\s>])",
    ),
    FileType(
        "compiled Python",
        "Send the .py file that it was made from.",
        (".pyc", ".pyo"),
        rb".[\x0d-\x0f]\r\n[\x00-\x03]\x00{3}|\x03\xf3\r\n",
        (PYTHON,),
    ),
    *LIKE_JAVA,
    FileType("a compiled Java class", _SEND_SOURCES, (".class",), rb"\xca\xfe\xba\xbe", _COMPILED),
    FileType("a Zeppelin note", "Save its code as a {ending} file.", (".zpln",)),
    FileType("Scala source code", _OTHER_LANGUAGE, (".scala",)),
    FileType("C or C++ source code", _OTHER_LANGUAGE, (".c", ".cc", ".cpp", ".h")),
    FileType("an R script", _OTHER_LANGUAGE, (".r", ".rmd")),
    FileType("a Pig, Hive or SQL script", _OTHER_LANGUAGE, (".pig", ".hql", ".sql")),
    FileType("code in another language", _OTHER_LANGUAGE, (".js", ".rb", ".pl", ".go", ".awk")),
    FileType("a shell script", _OTHER_LANGUAGE, (".sh", ".bash", ".bat", ".cmd", ".ps1")),
    FileType("a compiled program", _SEND_SCRIPT, (".exe", ".so", ".dll"), rb"\x7fELF|MZ\x90\x00"),
    FileType(
        "a shortcut to another file",
        "Send the file that it leads to.",
        (".lnk", ".url", ".webloc", ".gdoc"),
        rb"L\x00\x00\x00\x01\x14\x02\x00|book\x00{4}mark",
    ),
    FileType(
        "the notes that macOS keeps beside a file", _SEND_SCRIPT, (), rb"\x00\x05\x16\x07\x00\x02"
    ),
    FileType(
        "a Git LFS pointer",
        "Run `git lfs pull`, and send the file that it fetches.",
        (),
        rb"version https://git-lfs\.",
    ),
    FileType(
        "Markdown",
        "Save only the code, without the lines of backticks around it, in a {ending} file.",
        (".md",),
        _TEXT_START + rb"```",
    ),
    FileType(
        "a build file, which is never run",
        "Send the project's folder, with its {ending} files.",
        ("/pom.xml", ".gradle", ".gradle.kts", ".sbt"),
        languages=_COMPILED,
    ),
    FileType(
        "a folder that a build fills",
        _SEND_SOURCES,
        tuple(f"/{name}/" for name in JAVA.build_folders),
        languages=_COMPILED,
    ),
    FileType(
        "a folder of installed packages",
        "Nothing in it is read, so keep your own {noun}s outside it.",
        ("/",),
    ),
    FileType(
        "an unfinished download",
        "Download it again, and send the whole file.",
        (".crdownload", ".part", ".download"),
    ),
    FileType("a backup copy", _RENAME, (".bak", ".orig", "~")),
    FileType("a data file", _SEND_SCRIPT, (".csv", ".tsv", ".json", ".jsonl", ".dat", ".parquet")),
    FileType("a text file", _RENAME, (".txt", ".log")),
    *OTHER_ARCHIVES,
    *READABLE_ARCHIVES,
)


def type_by_content(content: bytes) -> FileType | None:
    """What the first bytes prove a file to be. None for Python, and for any other plain text."""
    return next((each for each in _TYPES if each.begins(content)), None)


def type_by_name(name: str) -> FileType | None:
    """What the name's ending says, in any letter case. None for .py and for unknown endings."""
    lowered = f"/{name.strip().lower()}"
    return next((each for each in _TYPES if lowered.endswith(each.suffixes)), None)
