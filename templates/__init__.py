"""How it looks: Jinja2 templates and the code that fills them."""
