"""From reports to alerts, on plain values: stories, daily summaries, the test for an excess, and the policy.

Days are proleptic Gregorian ordinals here, as `date.toordinal` gives them.
"""
