"""Retrospective event detection: chapter 5 of the epidemic intelligence thesis, after Li et al. (SIGIR 2005)."""
