"""Finds `$...$` and `$$...$$` in Markdown, and leaves prices and a shell's variables alone."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar

MAX_FORMULA = 2000

_BODY = rf"(?:[^$`\\]|\\[^`]){{1,{MAX_FORMULA}}}+"
_INLINE = re.compile(
    rf"""
    (?<! [A-Za-z0-9$] )                          # not `US$5`, nor the end of a pattern `^a$`
    (?! \$+ [)\]'",;:/?] | \$+ \. \D )           # not the sign itself, as in `fare ($)`
    (?: \$\$ (?! \s ) {_BODY} \$\$ | \$\$ \s {_BODY} \$\$
      | \$ (?! \d [\d.,]* \s+ [A-Za-z]{{2}} ) {_BODY} \$ )    # not `$5 or 6$`
    (?: (?= (?: th | s ) \b ) | (?! [A-Za-z0-9_{{($] ) )      # `$n$th`, but not `$HOME/$USER`
    """,
    re.VERBOSE,
)
_BLOCK = re.compile(rf"\$\${_BODY}\$\$[ \t]*$", re.MULTILINE)

_read_inline = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)
_read_block = math_block_dollar(allow_labels=False)


def find_formulas(parser: MarkdownIt) -> None:
    """Makes a parser give the tokens `math_inline`, `math_inline_double` and `math_block`.

    The library's rules are asked only where a formula plainly stands, which bounds their search.
    """
    parser.inline.ruler.before("escape", "math_inline", _inline_rule)
    parser.block.ruler.before("fence", "math_block", _block_rule)


def _inline_rule(state: StateInline, silent: bool) -> bool:
    return bool(_INLINE.match(state.src, state.pos)) and _read_inline(state, silent)


def _block_rule(state: StateBlock, first_line: int, end_line: int, silent: bool) -> bool:
    start = state.bMarks[first_line] + state.tShift[first_line]
    return bool(_BLOCK.match(state.src, start)) and _read_block(state, first_line, end_line, silent)
