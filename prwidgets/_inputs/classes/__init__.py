"""Which classes the data holds, and which column stands for which."""
