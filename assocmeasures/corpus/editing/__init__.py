"""Leaves out of running text what is not to count, and mends its broken words."""
