"""Code that Python cannot read: what is probably wrong with it, in plain words."""

import re

USUAL = "Look at that line and the one before it: colons, brackets, quotes, and the spaces at the start."
ONE_EQUALS = "One `=` stores a value. To ask whether two things are equal, use two: `==`."
NO_COLON = "This line needs a colon, `:`, at its end."
OPENERS = r"\s*(if|elif|else|while|for|def|class|try|except)\b"
# The first pattern that is found in Python's message is used.
MEANINGS = [
    (r"expected an indented block", "The line after one that ends in a colon must start further to the right."),
    (r"unexpected indent", "This line starts further right than the one above it, and no colon has opened a block."),
    (r"unindent does not match", "This line is not indented like any line above it. Each level is four spaces."),
    (r"tabs and spaces", "Tabs and spaces are mixed here. Delete the gap at the start of the line, and type it again."),
    (r"'(.)' was never closed", r"The `\1` on this line is never closed."),
    (
        r"unmatched '(.)'|closing parenthesis '(.)'",
        r"This `\1\2` does not match the bracket that is open here, if any is.",
    ),
    (r"unterminated .*string", "Some text starts with a quote mark, and has none at its end."),
    (r"invalid character", "That character is not Python. Quotes that were pasted from a document often do this."),
    (
        r"forgot a comma",
        "Two things stand side by side. Is a comma, an operator or a closing bracket missing between them?",
    ),
    (r"'return' outside function", "`return` belongs inside a function. Is this line indented under its `def`?"),
    (r"expected 'except' or 'finally'", "A `try` needs an `except` after its indented lines, in line with the `try`."),
    (r"call to 'print'", "`print` needs round brackets: `print(...)`."),
]


def syntax_explanation(message: str, line: str) -> str:
    """`message` is Python's, and `line` is the text that it points at."""
    code = re.sub(r"""(["']).*?\1|#.*""", "", line).rstrip()
    for pattern, meaning in MEANINGS:
        if found := re.search(pattern, message):
            return found.expand(meaning)
    if sum(map(code.count, "([{")) > sum(map(code.count, ")]}")):
        return "A bracket on this line is never closed."
    outside_brackets = re.sub(r"\(.*\)", "", code)
    is_a_test = re.match(r"\s*(if|elif|while|return|assert)\b", code)
    if is_a_test and re.search(
        r"(?<![=!<>:+*/-])=(?![=<>])", outside_brackets.partition(":")[0] + " " + code * ("'=='" in message)
    ):
        return ONE_EQUALS
    if found := re.search(r"\b(and|or)\s*([<>]=?|[=!]=)", code):
        return f"Each side of `{found[1]}` is a whole test, so say again what is compared, just before `{found[2]}`."
    if re.match(r"\s*else\s+if\b", code):
        return "In Python, `else if` is one word: `elif`."
    if re.match(r"\s*else\s+\w", code):
        return "`else` takes no test. For another test, use `elif`."
    if re.match(OPENERS, code) and ":" not in re.sub(r"\[.*\]", "", code):
        return NO_COLON
    if re.match(r"\s*(else|elif)\b", code):
        return "This must be indented exactly as its `if` is. Only the lines under that `if` may come between them."
    return USUAL
