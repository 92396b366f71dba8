"""What stacks are worth in a tournament, and shove or fold."""
