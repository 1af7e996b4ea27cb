"""Takes the running text out of HTML and XML."""
