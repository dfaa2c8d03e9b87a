<?xml version="1.0" encoding="UTF-8"?>
{% from "moodle/cdata.j2" import cdata %}
<quiz>
{% for pool, questions in pools %}
<question type="category"><category><text>{{ cdata(category(pool)) }}</text></category></question>
  {% for question in questions %}{{ question|safe }}{% endfor %}
{% endfor %}
</quiz>
