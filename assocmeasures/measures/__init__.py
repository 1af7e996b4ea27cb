"""The 2x2 table and its formulas, one module for each kind of measure."""
