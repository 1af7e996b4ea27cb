"""From characters to tokens to blocks of ids."""
