"""Read a function's source in a notebook."""

import inspect
import re
from collections.abc import Callable
from typing import Any

DOCSTRING_EXAMPLES = re.compile(r'\n\n +>>> .*?(?=""")', re.DOTALL)


def show_source(function: Callable[..., Any]) -> None:
    """Show a function's source code in color, without the examples in its docstring.

    >>> show_source(classify)  # doctest: +ELLIPSIS
    {'text/plain': 'def classify(query...
    """
    from IPython.display import Code, display

    source = DOCSTRING_EXAMPLES.sub("", inspect.getsource(function), count=1)
    html = Code(source, language="python")._repr_html_()
    display({"text/plain": source, "text/html": html}, raw=True)
