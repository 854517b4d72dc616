"""Users' own conditions, places and gazetteers."""
