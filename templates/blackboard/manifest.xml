<?xml version="1.0" encoding="UTF-8"?>
{% macro resource(name, title, type) -%}
<resource bb:file="{{ name }}.dat" bb:title="{{ title }}" identifier="{{ name }}" type="assessment/x-bb-qti-{{ type }}" xml:base="{{ name }}"/>
{%- endmacro %}
<manifest identifier="man00001" xmlns:bb="http://www.blackboard.com/content-packaging/">
<organizations/>
<resources>
{% for pool in quiz.pools %}
{{ resource(names[loop.index0], quiz.code ~ " " ~ pool.name, "pool") }}
{% endfor %}
{{ resource(names[-1], quiz.title, "test") }}
</resources>
</manifest>
