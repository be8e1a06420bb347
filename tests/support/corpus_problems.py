"""Makes the problem that a program of a corpus answers, from its table in programs.toml."""

import shutil

import tomlkit

from problems.loader import load_folder

_MANIFEST_KEYS = ("program", "compare", "vary_schedules")


def write_corpus_problem(kind, data, entry, folder, expected):
    """Writes and loads a problem on the files in `data`, whose output must be `expected`."""
    inputs = entry["input"] if isinstance(entry["input"], dict) else {"input": entry["input"]}
    dataset = {
        "name": "sample",
        "visible": True,
        "input": {key: f"data/{path}" for key, path in inputs.items()},
        "values": entry.get("values", {}),
        "expected": "expected.txt",
    }
    manifest = {"kind": kind, "title": "Corpus"}
    manifest["side_files"] = [f"data/{path}" for path in entry.get("side_files", ())]
    manifest |= {key: entry[key] for key in _MANIFEST_KEYS if key in entry}
    shutil.copytree(data, folder / "data")
    (folder / "expected.txt").write_bytes(expected)
    (folder / "problem.toml").write_text(tomlkit.dumps(manifest | {"dataset": [dataset]}))
    return load_folder(folder)
