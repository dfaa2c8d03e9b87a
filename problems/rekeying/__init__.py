"""Working a sheet's answers out again from a mended problem file, with its questions unchanged."""
