<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for pool, questions in pools %}
<question type="category"><category><text>{{ category(pool) }}</text></category></question>
  {% for question in questions %}{{ question|safe }}{% endfor %}
{% endfor %}
</quiz>
