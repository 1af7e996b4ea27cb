"""What is known about each text: its columns, its group and its document."""
