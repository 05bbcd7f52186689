"""The ways through the course. Each lesson's last link, and the README's table, follow them."""

from ..translation import N_

ROUTES = {
    N_("The core"): [1, 2, 3, 4, 7, 8],
    N_("In practice"): [5, 6, 11, 12, 13, 17],
    N_("Limits and theory"): [9, 10, 18, 14],
    N_("Uses today"): [15, 16],
}
