"""Thresholds whose constraints hold on new data. docs/methods.md gives the argument.

A promise is a constraint that must hold on new data. Each is restated as a highest rate of
mistakes among some trials: for precision, false positives among the flagged rows. The budget is
the chance of a false promise that the confidence level allows.
"""
