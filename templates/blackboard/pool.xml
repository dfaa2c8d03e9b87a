<?xml version="1.0" encoding="UTF-8"?>
{% import "blackboard/elements.xml" as bb %}
{# Pools are listed for the whole course, so the code keeps two exams' apart. #}
<questestinterop><assessment title="{{ quiz.code }} {{ pool.name }}">
{{ bb.metadata("assessment", next_id(), "Pool", 0) }}
{{ bb.introduction() }}
<section>
{{ bb.metadata("section", next_id(), "Pool", 0) }}
{% for item in items %}{{ item|safe }}{% endfor %}
</section>
</assessment></questestinterop>
