"""What a script publishes, in the shapes of `dashboard.json`."""
