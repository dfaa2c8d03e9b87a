"""The winner's curse, drilled."""
