"""Learning to read a hand from its transcript, with no recogniser. docs/how-it-works.md gives the method."""
