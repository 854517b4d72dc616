"""Who may call what: keys, roles and rate limits."""
