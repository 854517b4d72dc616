"""The trained default: term matching, linear models and learnt cue words, stacked under boosted trees."""
