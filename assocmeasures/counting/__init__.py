"""From blocks to counts, on threads, on disk or on a cluster."""
