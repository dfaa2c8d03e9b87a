<?xml version="1.0" encoding="UTF-8"?>
{% import "lms/question.j2" as html %}
{% import "qti21/elements.xml" as qti %}
{% import "qti21/number.xml" as number with context %}
{% import "qti21/choice.xml" as choice with context %}
{% set kinds = {"number": number, "choice": choice} %}
<assessmentItem xmlns="{{ version.namespace }}" identifier="{{ question.code }}" title="{{ question.title }}" adaptive="false" timeDependent="false">
{% for part in question.parts %}
{{ kinds[part.kind].declaration(part) -}}
{% endfor %}
{{ qti.score("SCORE") }}
{{ qti.score("MAXSCORE", digits(scale.worth(*question.parts))) }}
{% for part in question.parts %}
{{ qti.score("SCORE_" ~ part.letter) }}
{% endfor %}
{% for name in feedback %}
{{ qti.switch(name) }}
{% endfor %}
{{ qti.switch("SOLUTION") }}
<itemBody>
{{ html.opening(shown) -}}
{% for part in question.parts %}
{{ html.part(shown.parts[loop.index0]) -}}
{{ kinds[part.kind].interaction(part) -}}
{% endfor %}
{{ shown.tables|safe -}}
</itemBody>
<responseProcessing>
{% for part in question.parts %}
<responseCondition>
{# A player may compare a blank as if it were 0, so a blank is tested first. #}
<responseIf><isNull>{{ qti.response(part) }}</isNull>{{ qti.award(part, digits(scale.points(part, scale.credits.blank))) }}</responseIf>
{{ kinds[part.kind].marking(part) -}}
</responseCondition>
{% endfor %}
<setOutcomeValue identifier="SCORE"><sum>
  {%- for part in question.parts %}<variable identifier="SCORE_{{ part.letter }}"/>{% endfor -%}
</sum></setOutcomeValue>
{{ qti.show("SOLUTION") }}
</responseProcessing>
{% for name, (part, text) in feedback.items() %}
  {% call qti.feedback(name, "Part " ~ part.letter, version) %}
<p><strong>Part {{ part.letter }}</strong></p>{{ shown.block(text)|safe }}
  {% endcall %}
{% endfor %}
{% call qti.feedback("SOLUTION", "Solution", version) %}{{ html.solution(shown) }}{% endcall %}
</assessmentItem>
