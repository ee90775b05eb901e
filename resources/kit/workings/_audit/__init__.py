"""Checks on what a script published, whoever wrote it."""
