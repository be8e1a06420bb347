"""Teams: how staff arrange them, and how students form their own."""
