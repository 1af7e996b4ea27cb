"""From sources to blocks, and the columns that sort their texts into groups and documents."""
