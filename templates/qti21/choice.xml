{% import "qti21/elements.xml" as qti %}

{% macro declaration(part) %}
<responseDeclaration identifier="RESPONSE_{{ part.letter }}" cardinality="{{ "multiple" if part.several else "single" }}" baseType="identifier">
<correctResponse>{% for letter in (part.answer if part.several else part.answer[:1]) %}<value>{{ part.letter }}{{ letter }}</value>{% endfor %}</correctResponse>
<mapping defaultValue="0" lowerBound="0" upperBound="{{ digits(scale.worth(part)) }}">
  {% for choice in part.choices %}
<mapEntry mapKey="{{ part.letter }}{{ choice.letter }}" mappedValue="{{ scale.worth(part) * scale.of_choice(part, choice) }}"/>
  {% endfor %}
</mapping>
</responseDeclaration>
{% endmacro %}

{% macro interaction(part) %}
<choiceInteraction responseIdentifier="RESPONSE_{{ part.letter }}" shuffle="false" maxChoices="{{ 0 if part.several else 1 }}">
  {% for choice in part.choices %}
<simpleChoice identifier="{{ part.letter }}{{ choice.letter }}">{{ shown.inline(choice.text)|safe }}</simpleChoice>
  {% endfor %}
</choiceInteraction>
{% endmacro %}

{% macro marking(part) %}
  {% set test = "member" if part.several else "match" %}
<responseElse>
<setOutcomeValue identifier="SCORE_{{ part.letter }}"><mapResponse identifier="RESPONSE_{{ part.letter }}"/></setOutcomeValue>
  {% for choice in part.choices %}
    {% if choice.feedback %}
<responseCondition><responseIf>
<{{ test }}><baseValue baseType="identifier">{{ part.letter }}{{ choice.letter }}</baseValue>{{ qti.response(part) }}</{{ test }}>
{{ qti.show("FEEDBACK_" ~ part.letter ~ loop.index) }}
</responseIf></responseCondition>
    {% endif %}
  {% endfor %}
</responseElse>
{% endmacro %}
