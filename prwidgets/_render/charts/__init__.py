"""The description of a chart, the panel that moves it, and its drawer for SVG."""
