"""The tables of `kubectl get`."""

from functools import partial
from itertools import groupby

from scheduling.engine.api.objects import Obj, dig, labels_of
from scheduling.engine.cluster import Cluster
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.printers import other_rows, workload_rows
from scheduling.terminal.kubectl.printers.formats import qualified_kind
from scheduling.terminal.kubectl.printers.jsonpath import JsonPath
from scheduling.terminal.kubectl.printers.layout import go_text, joined, pairs, since, table
from scheduling.terminal.kubectl.printers.rows import Row, RowMaker, Wide, age, created_at

ROWS = workload_rows.ROWS | other_rows.ROWS


def tables(call: Call, objects: list[Obj], *, with_kind: bool) -> str:
    """One table for each run of objects of a kind."""
    runs = (list(run) for _, run in groupby(objects, key=qualified_kind))
    return ("\n" if call["no-headers"] else "\n\n").join(_table(call, run, with_kind) for run in runs)


def _table(call: Call, objects: list[Obj], with_kind: bool) -> str:
    make_row = _row_maker(call.cluster, objects[0])
    rows = [_cells(call, obj, make_row(obj, call.cluster.now), with_kind) for obj in objects]
    headers = [] if call["no-headers"] else [[header for header, _ in rows[0]]]
    return table([*headers, *([_one_line(str(cell)) for _, cell in row] for row in rows)])


def _cells(call: Call, obj: Obj, row: Row, with_kind: bool) -> list[tuple[str, object]]:
    meta, labels = obj["metadata"], labels_of(obj)
    if "NAME" not in row:
        row = {"NAME": meta["name"], **row}
    if with_kind and not isinstance(row["NAME"], Wide):
        row["NAME"] = f"{qualified_kind(obj)}/{row['NAME']}"
    cells = [("NAMESPACE", meta["namespace"])] if call["all-namespaces"] and "namespace" in meta else []
    for header, cell in row.items():
        if not isinstance(cell, Wide) or call["output"] == "wide":
            cells.append((header, cell.value if isinstance(cell, Wide) else cell))
    cells += [(key.rpartition("/")[2].upper(), labels.get(key, "")) for key in call["label-columns"]]
    if call["show-labels"]:
        cells.append(("LABELS", joined(pairs(labels))))
    call.cluster.spend(len(cells))
    return cells


def _one_line(cell: str) -> str:
    first, broken, _ = cell.partition("\n")
    return f"{first}..." if broken else cell


def _row_maker(cluster: Cluster, obj: Obj) -> RowMaker:
    group, _, version = obj["apiVersion"].rpartition("/")
    for definition in cluster.store.all("CustomResourceDefinition"):
        if (dig(definition, "spec", "group"), dig(definition, "spec", "names", "kind")) == (group, obj["kind"]):
            served = (found for found in definition["spec"].get("versions", ()) if found.get("name") == version)
            return partial(_custom_row, cluster, dig(next(served, None), "additionalPrinterColumns"))
    return ROWS.get(obj["kind"], created_at)


def _custom_row(cluster: Cluster, columns: list[Obj] | None, obj: Obj, now: int) -> Row:
    if not columns:
        return {"AGE": age(obj, now)}
    row: Row = {}
    for column in columns:
        try:
            value = next(iter(JsonPath.relaxed(column.get("jsonPath", ""), cluster.spend).values(obj)), "")
            cell = since(str(value), now) if value and column.get("type") == "date" else go_text(value)
        except (ValueError, TypeError):  # a real server leaves the cell of a wrong path or date empty too
            cell = ""
        row[column.get("name", "").upper()] = Wide(cell) if column.get("priority") else cell
    return row
