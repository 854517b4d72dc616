"""Reading the web: the guarded fetcher, good manners towards hosts, feeds and pages.

Each module imports its own libraries, so import the one that you need.
"""
