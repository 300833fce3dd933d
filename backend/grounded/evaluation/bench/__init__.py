"""`grounded bench`: the product beside plain library calls, on the same work and in the same run."""
