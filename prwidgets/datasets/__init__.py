"""Small scored data sets that need no download.

Each is a fresh pandas frame with the columns ``label`` and ``score``. CREDITS.md, beside this
file, gives the sources and licences.
"""

from ._bundled import adult, lemons, sonar, spam
from ._checkpoint import checkpoint
from ._payments import payments

__all__ = ["adult", "checkpoint", "lemons", "payments", "sonar", "spam"]
