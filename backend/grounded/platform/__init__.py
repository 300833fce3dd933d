"""The plumbing under the features."""
