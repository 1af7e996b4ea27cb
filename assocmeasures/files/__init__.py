"""Paths, folders and archives in, and whole files out."""
