{% import "qti21/elements.xml" as qti %}

{% macro declaration(part) %}
<responseDeclaration identifier="RESPONSE_{{ part.letter }}" cardinality="single" baseType="float">
<correctResponse><value>{{ fixed(part.answer, part.places) }}</value></correctResponse>
</responseDeclaration>
{% endmacro %}

{% macro interaction(part) %}
<p><textEntryInteraction responseIdentifier="RESPONSE_{{ part.letter }}" expectedLength="15"/></p>
{% endmacro %}

{# Players disagree on the tolerance of `equal`, and agree on bounds. #}
{% macro bound(operator, part, value) -%}
<{{ operator }}>{{ qti.response(part) }}<baseValue baseType="float">{{ "{:f}".format(value) }}</baseValue></{{ operator }}>
{%- endmacro %}

{% macro marking(part) %}
  {% for band in part.table %}
<responseElseIf>
<and>{{ bound("gte", part, band.low) }}{{ bound("lte", part, band.high) }}</and>
{{ qti.award(part, digits(scale.points(part, band.credit))) }}
    {% if band.feedback %}
{{ qti.show("FEEDBACK_" ~ part.letter ~ loop.index) }}
    {% endif %}
</responseElseIf>
  {% endfor %}
<responseElse>{{ qti.award(part, digits(scale.points(part, scale.credits.wrong))) }}</responseElse>
{% endmacro %}
