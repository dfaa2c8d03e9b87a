<?xml version="1.0" encoding="UTF-8"?>
{# The categories are in the quiz's own context, whose level is 70. #}
{% macro category(id, name, parent) -%}
<name>{{ name }}</name>
<contextid>1</contextid><contextlevel>70</contextlevel><contextinstanceid>1</contextinstanceid>
<info></info><infoformat>1</infoformat>
<stamp>riskdrill+{{ quiz.code }}+{{ id }}</stamp>
<parent>{{ parent }}</parent><sortorder>{{ id }}</sortorder><idnumber>$@NULL@$</idnumber>
{%- endmacro %}
<question_categories>
<question_category id="1">
{{ category(1, "top", 0) }}
<question_bank_entries></question_bank_entries>
</question_category>
{% for pool, questions in pools %}
<question_category id="{{ loop.index + 1 }}">
{{ category(loop.index + 1, plain_name(pool.name), 1) }}
<question_bank_entries>
  {% for question in questions %}{{ question|safe }}{% endfor %}
</question_bank_entries>
</question_category>
{% endfor %}
</question_categories>
