"""The output formats: Jinja2 templates, and the code that fills them."""
