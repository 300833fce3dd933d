"""Words, sentences and markup that the stages share."""
