"""What analysts hand on: the daily report, and results as files."""
