"""Students: who is in the class, and whose a hand-in is."""
