"""The settings of the course."""

c = get_config()  # noqa: F821
# The usual stub raises an error, which would put a traceback under every blank answer.
c.ClearSolutions.code_stub = {"python": "# YOUR CODE HERE"}
# A feedback page cannot run widgets. Without their state, it shows each question as text.
c.Execute.store_widget_state = False
