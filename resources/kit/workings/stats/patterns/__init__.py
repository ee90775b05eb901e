"""The kinds of pattern that `findings` looks for, one to a module. Each corrects for the tests that it makes."""
