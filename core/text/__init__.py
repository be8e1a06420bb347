"""Text for people: users' bytes made safe to show, counts, times and look-alikes."""
