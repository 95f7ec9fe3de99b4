"""Print a Parquet file's rows as JSON, as one library reads them: read_with.py LIBRARY FILE."""

import json
import sys

import duckdb
import pandas
import polars
import pyarrow.parquet

library, path = sys.argv[1:]
if library == "pyarrow":
    rows = pyarrow.parquet.read_table(path).to_pylist()
elif library == "pandas":
    rows = pandas.read_parquet(path, dtype_backend="pyarrow").to_dict("records")
elif library == "polars":
    rows = polars.read_parquet(path).to_dicts()
else:
    table = duckdb.read_parquet(path)
    rows = [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]
json.dump(rows, sys.stdout, allow_nan=False)
