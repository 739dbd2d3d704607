"""Ways to show a solution or its trace as text and pictures."""
