"""Words and sentences, cut one way for every stage."""
