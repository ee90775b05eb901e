"""Running the code of a script, and reading it."""
