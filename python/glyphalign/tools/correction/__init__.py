"""Learning what a recogniser gets wrong, and correcting pages that have no transcript."""
