"""The ways in which people save a table or a text. Each gives a file's suffix and its bytes."""

import csv
import gzip
import io
import json
import unicodedata

import pandas as pd

TEXT_FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "utf-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def delimited(rows, **options):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


def _number(cell):
    return float(cell) if cell.isdigit() else cell or None


def _workbook(rows):
    file = io.BytesIO()
    rows = [[*row, *[""] * (len(rows[-1]) - len(row))] for row in rows]
    pd.DataFrame([list(map(_number, row)) for row in rows]).to_excel(
        file, header=False, index=False
    )
    return file.getvalue()


def _records(rows):
    return [dict(zip(rows[0], map(_number, row), strict=True)) for row in rows[1:]]


def _csv(change=list, **options):
    return lambda rows: (".csv", delimited(change(rows), **options).encode())


TABLE_FORMS = {
    **{
        name: lambda rows, save=save: (".csv", save(delimited(rows)))
        for name, save in TEXT_FORMS.items()
    },
    "csv.gz": lambda rows: (".csv.gz", gzip.compress(delimited(rows).encode())),
    "semicolons": _csv(delimiter=";"),
    "tabs": _csv(delimiter="\t"),
    "all quoted": _csv(quoting=csv.QUOTE_ALL),
    "a title": _csv(lambda rows: [["My table, second draft"], [], *rows]),
    "a sep line": lambda rows: (".csv", ("sep=;\n" + delimited(rows, delimiter=";")).encode()),
    "empty rows": _csv(lambda rows: [r for row in rows for r in (row, [], [""] * len(row))]),
    "loud headers": _csv(
        lambda rows: [[f" {t.upper().replace('_', ' ')} " for t in rows[0]], *rows[1:]]
    ),
    "columns reversed": _csv(lambda rows: [row[::-1] for row in rows]),
    "an index column": _csv(lambda rows: [[n or "", *row] for n, row in enumerate(rows)]),
    "a repeated header": _csv(lambda rows: [*rows[:2], rows[0], *rows[2:]]),
    "Excel's Unicode text": lambda rows: (".txt", delimited(rows, delimiter="\t").encode("utf-16")),
    "xlsx": lambda rows: (".xlsx", _workbook(rows)),
    "xlsx with a title": lambda rows: (".xlsx", _workbook([["My table"], [], *rows])),
    "JSON Lines": lambda rows: (".jsonl", "\n".join(map(json.dumps, _records(rows))).encode()),
    "Parquet": lambda rows: (".parquet", pd.DataFrame(rows[1:], columns=rows[0]).to_parquet()),
}
