"""The table of metrics, with a record for each."""
