"""What kubectl itself suggests for a command that it does not know."""

# In the order that kubectl declares them.
COMMANDS = (
    *("create", "expose", "run", "set", "explain", "get", "edit", "delete", "rollout", "scale", "autoscale"),
    *("certificate", "cluster-info", "top", "cordon", "uncordon", "drain", "taint", "describe", "logs", "attach"),
    *("exec", "port-forward", "proxy", "cp", "auth", "debug", "events", "diff", "apply", "patch", "replace", "wait"),
    *("kustomize", "label", "annotate", "completion", "config", "plugin", "version", "api-versions", "api-resources"),
    "options",
)
MEANT_BY = {"list": ("get", "wait"), "ps": ("get", "wait"), "rm": ("delete",)}
MOST_EDITS = 2


def similar_commands(word: str) -> list[str]:
    word = word[:40].lower()
    return [
        name
        for name in COMMANDS
        if name.startswith(word) or name in MEANT_BY.get(word, ()) or _edit_distance(word, name) <= MOST_EDITS
    ]


def _edit_distance(one: str, other: str) -> int:
    row = list(range(len(other) + 1))
    for letter in one:
        above, row = row, [row[0] + 1]
        for at, wanted in enumerate(other):
            row.append(min(row[at] + 1, above[at + 1] + 1, above[at] + (letter != wanted)))
    return row[-1]
