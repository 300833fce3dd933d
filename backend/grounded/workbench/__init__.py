"""The use cases. All sequencing happens here, against the ports of the domain."""
