"""What a result shows, for readers: in sentences, in lines of the text and in a figure."""
