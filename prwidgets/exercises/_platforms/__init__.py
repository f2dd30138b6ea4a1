"""An assignment as a bank of questions that Moodle or Canvas marks by itself."""
