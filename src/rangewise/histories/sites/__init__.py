"""One reader for each site or format of hand history."""
