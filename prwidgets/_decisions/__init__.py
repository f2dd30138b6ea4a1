"""Rules, the goals that they are chosen for, and the search for the best one."""
