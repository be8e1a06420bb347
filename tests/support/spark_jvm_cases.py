"""Scala and Java programs that do one of many things, so that one compilation serves many tests."""

from problems.loader import load_folder
from tests.support.java_programs import line_of
from tests.support.problems import write_files
from tests.support.right_spark_jvm_programs import CORPUS
from worker.grading.data_files import DataFile
from worker.grading.execution import TRACED_BYTES, Execution
from worker.kinds.spark.program_runner import ProgramRunner


def case_files(*names):
    return {name: (CORPUS / "cases" / name).read_bytes() for name in names}


class Cases:
    """A program that is built once. Its arguments are the name of a case, and a small input."""

    def __init__(self, folder, engine, files, settings=""):
        manifest = f"""
            kind = "spark"
            title = "Cases"
            [program]
            args = ["{{case}}", "{{input}}"]
            answer = "stdout"
            {settings}
            [[dataset]]
            name = "sample"
            visible = true
            input = "rows.csv"
            expected = "rows.csv"
            values = {{ case = "none" }}
            """
        contents = {"problem.toml": manifest, "rows.csv": "name,age\nada,36\nbo,n/a\n"}
        self.folder = folder
        self.files = files
        self.problem = load_folder(write_files(folder / "problem", contents))
        self.runner = ProgramRunner(engine)
        self.built = self.runner.build(self.problem, files)
        self._runs = 0

    def run(self, case):
        assert not any(finding.blocks for finding in self.built.findings), self.built.findings
        self._runs += 1
        folder = self.folder / f"run-{self._runs}"
        folder.mkdir()
        dataset = self.problem.manifest.dataset[0].model_copy(update={"values": {"case": case}})
        inputs = {"input": DataFile(self.problem.files["rows.csv"], "rows.csv")}
        execution = Execution(self.problem, self.built, dataset, inputs, traced_bytes=TRACED_BYTES)
        return self.runner.run(execution, folder)

    def printed(self, case):
        outcome = self.run(case)
        assert outcome.output, outcome.result
        return outcome.output.read_text()

    def failure(self, case):
        return self.run(case).result.failure

    def place(self, words):
        """The file and the line that first hold these words."""
        name = next(name for name, source in self.files.items() if words.encode() in source)
        return name, line_of(self.files[name], words)

    def said_at(self, words):
        """What the compiler has said of the line with these words."""
        place = self.place(words)
        return " ".join(f.message for f in self.built.findings if (f.file, f.line) == place)
