"""After a NameError in a notebook, say what to do.

A restarted kernel has run none of a lesson's code, so no lesson can set this up. `knn-teach lab`
names this file in PYTHONSTARTUP, for the kernels that it starts, and so does the web site.
"""


def _advise_on_undefined_names() -> None:
    import sys
    from importlib.util import find_spec

    if not {"ipykernel", "pyodide_kernel"} & set(sys.modules) or not find_spec("knn_teach"):
        return  # Python in a terminal, or a kernel of another environment
    from IPython import get_ipython

    def advise(result: object) -> None:
        if type(error := getattr(result, "error_in_exec", None)) is NameError:
            from knn_teach.exercises.advice import advice_on

            print(advice_on(error))

    get_ipython().events.register("post_run_cell", advise)


_advise_on_undefined_names()
del _advise_on_undefined_names
