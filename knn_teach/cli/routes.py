"""The ways through the course. The README's table lists the same."""

from ..translation import N_

ROUTES = {
    N_("The core"): [1, 2, 3, 4, 7, 8],
    N_("In practice"): [5, 6, 11, 12, 13],
    N_("Limits and theory"): [9, 10, 14],
    N_("Uses today"): [15, 16],
}
