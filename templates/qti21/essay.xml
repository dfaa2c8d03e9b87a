<?xml version="1.0" encoding="UTF-8"?>
{% import "lms/question.j2" as html %}
{% import "qti21/elements.xml" as qti %}
{# With no response processing, a player leaves the score to a person. #}
<assessmentItem xmlns="{{ version.namespace }}" identifier="{{ question.code }}" title="{{ question.title }}" adaptive="false" timeDependent="false">
<responseDeclaration identifier="RESPONSE" cardinality="single" baseType="string">
{# Not in a rubricBlock for the scorer, which Citolab's player shows to students too. #}
<correctResponse><value>{{ plain_guide(question.essay) }}</value></correctResponse>
</responseDeclaration>
{{ qti.score("SCORE") }}
{{ qti.score("MAXSCORE", digits(scale.worth(*question.parts))) }}
<itemBody>
{{ html.alone(shown) -}}
<extendedTextInteraction responseIdentifier="RESPONSE" expectedLines="8"/>
</itemBody>
</assessmentItem>
