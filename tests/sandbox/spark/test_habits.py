"""What programs bring along from notebooks, and from older Python and packages."""

from sandbox.program_jail.setup import HOME
from tests.support.slow import slow


@slow
def test_ipythons_display_prints_only_what_is_text(run):
    ran = run("""
        import sys
        print("IPython" in sys.modules)
        from IPython import get_ipython
        from IPython.core.display import HTML
        from IPython.core.interactiveshell import InteractiveShell
        from IPython.display import Markdown, clear_output, display
        import pandas

        InteractiveShell.ast_node_interactivity = "all"
        get_ipython().run_line_magic("matplotlib", "inline")
        pandas.set_option("display.html.table_schema", True)  # which asks IPython for its shell
        display(HTML("<b>Sales</b>"), Markdown("# Sales"), [1, 2])
        clear_output(wait=True)
    """)
    assert (ran.error, ran.lines) == (None, ["False", "[1, 2]"])


@slow
def test_a_notebook_has_databricks_files_and_widgets(run):
    ran = run(
        """
        dbutils.widgets.text("k", "2", "How many")
        print(dbutils.fs.rm("dbfs:/FileStore/out", True))
        frame = spark.range(int(dbutils.widgets.get("k")))
        frame.limit(1).display()
        frame.coalesce(1).write.csv("dbfs:/FileStore/out")
        assert spark.read.csv("dbfs:/FileStore/out").count() == 2
        assert sc.textFile("dbfs:///FileStore/out/part-*").count() == 2
        [part] = [each for each in dbutils.fs.ls("dbfs:/FileStore/out") if each.size]
        dbutils.fs.cp(part.path, "file:/tmp/new/copy.csv")
        dbutils.fs.mv("/tmp/new/copy.csv", "answer.csv")
        dbutils.fs.put("/FileStore/note", "seen")
        print([each.name for each in dbutils.fs.ls("/FileStore")])
        print(dbutils.fs.rm("/FileStore/out", recurse=True), dbutils.fs.head("/FileStore/note"))
        dbutils.notebook.exit("done")
        1 / 0
        """,
        is_notebook=True,
    )
    assert (ran.error, ran.script_run.exit_code or 0) == (None, 0)
    assert "|  0|" in ran.lines
    assert [ran.lines[0], *ran.lines[-2:]] == ["False", "['note', 'out/']", "True seen"]
    assert ran.written[f"{HOME}/answer.csv"] == b"0\n1\n"


@slow
def test_removed_names_work_in_the_driver_and_in_tasks(run):
    ran = run("""
        import time
        from collections import Iterable
        from random import sample
        import numpy as np, pandas as pd
        from pyspark import SparkContext
        from pyspark.ml.feature import OneHotEncoderEstimator
        from pyspark.mllib.clustering import KMeans

        texts = SparkContext().parallelize(["1", "3"])
        points = texts.map(lambda text: np.array(sample({text}, 1), dtype=np.float))
        print(KMeans.train(points, 1, runs=10).clusterCenters[0].tolist(), time.clock() > 0)
        frame = pd.DataFrame({"n": [1]}).append({"n": 2}, ignore_index=True)
        print(list(frame.append(frame).n.iteritems()), isinstance(frame, Iterable))
    """)
    assert ran.error is None
    assert ran.lines == ["[2.0] True", "[(0, 1), (1, 2), (0, 1), (1, 2)] True"]


@slow
def test_an_input_may_be_opened_for_updating_but_not_changed(run):
    ran = run(
        """
        import pyspark
        print(pyspark.SparkContext().parallelize(["stop"]).map(open).map(next).first())
        with open("stop", "r+", encoding="utf-8") as file:
            print(file.read())
            file.write("more")
        """,
        files={"stop": b"the"},
    )
    assert (ran.lines, ran.error.type) == (["the", "the"], "UnsupportedOperation")
