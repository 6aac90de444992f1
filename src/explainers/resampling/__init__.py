"""What the rows say when they are dealt again: validation, permutation and the bootstrap."""
