<?xml version="1.0" encoding="UTF-8"?>
{# Moodle restores only the categories that are listed here: the top one, and the pools. #}
<inforef>
<grade_itemref><grade_item><id>1</id></grade_item></grade_itemref>
<question_categoryref>
{% for id in range(1, quiz.pools|length + 2) %}
<question_category><id>{{ id }}</id></question_category>
{% endfor %}
</question_categoryref>
</inforef>
