"""The widgets: a module for each public view, named after it."""
