"""The data of each kind of model, once it has been read. It never changes afterwards.

Data keeps the user's table, because groups, periods and costs can name its columns later. So the
code that takes a column from a table is here too, and `_inputs` uses it.
"""
