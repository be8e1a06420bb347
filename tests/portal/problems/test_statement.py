"""A problem's statement, as it is drawn from Markdown."""

from portal.web.markdown import statement_html


def test_a_statement_cannot_carry_a_script():
    html = statement_html("<script>alert(1)</script> [a](javascript:alert(1)) **b**")
    assert "<script" not in html
    assert "href" not in html
    assert "<strong>b</strong>" in html
