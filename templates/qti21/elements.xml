{% macro score(name, start=0) -%}
<outcomeDeclaration identifier="{{ name }}" cardinality="single" baseType="float"><defaultValue><value>{{ start }}</value></defaultValue></outcomeDeclaration>
{%- endmacro %}

{% macro response(part) -%}
<variable identifier="RESPONSE_{{ part.letter }}"/>
{%- endmacro %}

{% macro award(part, points) -%}
<setOutcomeValue identifier="SCORE_{{ part.letter }}"><baseValue baseType="float">{{ points }}</baseValue></setOutcomeValue>
{%- endmacro %}

{# Each piece of feedback has an outcome of its own, which `show` turns on. #}
{% macro switch(name) -%}
<outcomeDeclaration identifier="{{ name }}" cardinality="single" baseType="identifier"/>
{%- endmacro %}

{% macro show(name) -%}
<setOutcomeValue identifier="{{ name }}"><baseValue baseType="identifier">shown</baseValue></setOutcomeValue>
{%- endmacro %}

{% macro content(html, version) %}
  {% if version.number == "2.1" %}{{ html }}{% else %}<contentBody>{{ html }}</contentBody>{% endif %}
{% endmacro %}

{% macro feedback(name, title, version) %}
<modalFeedback outcomeIdentifier="{{ name }}" identifier="shown" showHide="show" title="{{ title }}">{{ content(caller(), version) }}</modalFeedback>
{% endmacro %}
