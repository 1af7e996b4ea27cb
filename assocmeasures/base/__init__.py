"""What every folder needs: errors, messages, threads, and the declaring of an option."""
