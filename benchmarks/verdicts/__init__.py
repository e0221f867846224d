"""Whether warnings can be trusted: labelled pairs, the fit of the confidence model, and its scores."""
