<?xml version="1.0" encoding="UTF-8"?>
{% import "qti21/elements.xml" as qti %}
{% set instructions = html.block(quiz.job.key.exam.instructions)|safe %}
<assessmentTest xmlns="{{ version.namespace }}" identifier="test-{{ quiz.code }}" title="{{ quiz.title }}">
{{ qti.score("SCORE") }}
{{ qti.score("MAXSCORE", quiz.points|round(9)) }}
{# QTI has no closing date, so an early finisher would see solutions that others still need. #}
<testPart identifier="problems" navigationMode="nonlinear" submissionMode="simultaneous">
<itemSessionControl maxAttempts="1" showFeedback="false" allowReview="true" showSolution="false"/>
{% for pool in quiz.pools %}
<assessmentSection identifier="problem-{{ pool.label }}" title="{{ pool.name }}" visible="true">
<selection select="1"/>
  {% if loop.first and instructions %}
<rubricBlock view="candidate"{% if version.number != "2.1" %} use="instructions"{% endif %}>{{ qti.content(instructions, version) }}</rubricBlock>
  {% endif %}
  {% for code in pools[loop.index0] %}
<assessmentItemRef identifier="{{ code }}" href="{{ code }}.xml"/>
  {% endfor %}
</assessmentSection>
{% endfor %}
</testPart>
<outcomeProcessing>
<setOutcomeValue identifier="SCORE"><sum><testVariables variableIdentifier="SCORE"/></sum></setOutcomeValue>
</outcomeProcessing>
</assessmentTest>
