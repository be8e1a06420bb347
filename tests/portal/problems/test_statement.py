"""A problem's statement, as it is drawn from Markdown."""

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from portal.web.markdown import statement_html


def test_a_statement_cannot_carry_a_script():
    html = statement_html("<script>alert(1)</script> [a](javascript:alert(1)) **b**")
    assert "<script" not in html
    assert "href" not in html
    assert "<strong>b</strong>" in html


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and $10, or $5-$10, or $5 or 6$.",
        "US$5 against CA$7",
        "The columns are fare ($), tip ($) and total [$].",
        "Pad with '$', so that each word ends in '$'.",
        "A price is $, $$, $$$ or $$$$, and $$ or $$$ is usual.",
        "Give $/km, then ($/hour) and (in k$).",
        "Set `$HADOOP_HOME` and `$PATH`.",
        "Run $HADOOP_HOME/bin/hadoop on $IN/$FILE, or ${A}/${B} and $(pwd):$(id).",
        "Pay $5, then see `^a$`.",
        "awk '{print $1,$NF}' and echo $$",
        "    $x$ in a block of code\n\n```\n$$\nx\n$$\n```",
        "$$ opens nothing\n\nand $$ closes nothing",
    ],
)
def test_dollars_that_are_no_maths_stay_as_they_were(text):
    as_before = MarkdownIt("commonmark").render(text).replace("<pre>", '<pre tabindex="0">')
    assert statement_html(text) == as_before


@pytest.mark.parametrize(
    ("text", "display"),
    [
        ("the $n$th", "inline"),
        ("($(a+b)'$)", "inline"),
        ("$[0, n)$ and", "inline"),
        ("$2^k * a_i * b_j$.", "inline"),
        ("| a |\n| - |\n| $x<y$ |", "inline"),
        ("$$\n\\sum_{i=1}^n \\frac{a}{b} \\\\ c\n$$", "block"),
        ("So\n$$ r = \\sqrt{x} $$\nholds.", "block"),
    ],
)
def test_a_formula_becomes_mathml(text, display):
    (formula,) = BeautifulSoup(statement_html(text), "html.parser").select("math")
    assert formula["display"] == display
    assert formula.select("mi")


def test_a_formula_carries_no_markup_link_or_size_of_its_own():
    html = statement_html(
        r"$\text{<img src=x>} \href{javascript:a}{b} \style{color:red}{c} \hspace{-900em}$"
    )
    page = BeautifulSoup(html, "html.parser")
    assert "<img" in page.math.text
    assert page.select("img, [href], [style], [width]") == []


@pytest.mark.parametrize(
    "latex", [r"\frac{a}{", r"\newcommand{\a}{\a\a}\a", "{" * 900 + "x" + "}" * 900, "x" * 2001]
)
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(latex):
    assert statement_html(f"${latex}$") == f"<p>${latex}$</p>\n"


def test_only_so_many_formulas_are_drawn():
    html = statement_html("$x$ " * 1500)
    assert (html.count("<math"), html.count("$x$")) == (1000, 500)


def test_a_picture_without_an_address_is_its_description():
    html = statement_html("![a <b>](https://example.org/a.png) ![c](c.png)", {"c.png": "/c"})
    assert [each["src"] for each in BeautifulSoup(html, "html.parser").select("img")] == ["/c"]
    assert "Picture not shown: a &lt;b&gt;" in html
