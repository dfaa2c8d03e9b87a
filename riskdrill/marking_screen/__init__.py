"""The marking screen: a local web page whose every action is a line in a decisions file."""
