"""The ICD-9-CM code tree and the coders."""
