"""What the quiz formats share: pools of questions, their HTML, their credits and their notes."""
