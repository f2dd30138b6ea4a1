"""Files that stand alone: a live HTML page, and SVG figures."""
