"""Tagged corpora gathered from the web, after Harman and Paksoy."""
