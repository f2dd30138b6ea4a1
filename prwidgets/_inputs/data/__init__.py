"""The data of each kind of model, once it has been read. It never changes afterwards."""
