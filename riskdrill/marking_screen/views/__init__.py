"""The screen's pages. Each module has a Flask blueprint, `views`, which app.py lists."""
