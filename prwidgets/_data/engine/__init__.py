"""Tables that stay in DuckDB, Polars, Dask or Spark, which do the counting."""
