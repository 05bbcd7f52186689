"""A small clean table, and ways to vary it."""

CLEAN = "width,mass,kind\n5.1,30,fig\n4.9,32,fig\n6.25,47,pear\n7,45,pear\n"
VALUES, LABELS = [[5.1, 30], [4.9, 32], [6.25, 47], [7, 45]], ["fig", "fig", "pear", "pear"]
BODY = CLEAN.split("\n", 1)[1]


def each_line(text, before="", after=""):
    return "".join(f"{before}{line}{after}\n" for line in text.splitlines())


def with_column(name, values, labels=None):
    labels = labels or ["ab"[i % 2] for i in range(len(values))]
    rows = [
        f"{value},{i * 7 % 11}.5,{label}" for i, (value, label) in enumerate(zip(values, labels))
    ]
    return "\n".join(rows if name is None else [f"{name},x,kind", *rows])
