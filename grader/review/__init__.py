"""Review: doubts, and the decisions that settle them."""
