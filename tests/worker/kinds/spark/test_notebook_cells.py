"""Cells that are not plain Python do what they do in a notebook."""

from tests.support.slow import slow
from tests.support.spark_runs import notebook


@slow
def test_sql_cells_are_run_and_captured_output_is_no_answer(shared_spark):
    files = notebook(
        "%sql\n-- Two views.\nCREATE TEMP VIEW a AS\nSELECT 6 n;\nCREATE TEMP VIEW b AS TABLE a",
        "%sql SELECT * FROM a_table_of_its_authors",
        "%%capture\nfrom math import *\nn = spark.table('b').first().n\nprint('n is', n)",
        "print(factorial(n))",
    )
    outcome = shared_spark.run(files, 'program.answer = "stdout"')
    assert outcome.result.path.read_text() == "720\n"


@slow
def test_an_error_in_sql_is_placed_at_its_statement(shared_spark):
    files = notebook("%sql\nUSE default;\n\nCREATE TEMP VIEW a AS SELECT * FROM sale")
    failure = shared_spark.run(files).result.failure
    assert failure.source == "CREATE TEMP VIEW a AS SELECT * FROM sale"
    assert "no table or view `sale`" in failure.message
