{% import "lms/question.j2" as html %}
{% import "blackboard/elements.xml" as bb %}
{% set part = question.parts[0] %}
{% macro ticked(choice) -%}
<varequal respident="response" case="No">{{ question.code }}-{{ choice.letter }}</varequal>
{%- endmacro %}
<item title="{{ question.code }}" maxattempts="0">
{{ bb.metadata("item", id, "Pool", points, question_type) }}
<presentation><flow class="Block">
<flow class="QUESTION_BLOCK"><flow class="FORMATTED_TEXT_BLOCK">{{ bb.material(html.alone(shown)) }}</flow></flow>
<flow class="RESPONSE_BLOCK">
{% if question.has_number %}
<response_num ident="response" rcardinality="Single" rtiming="No"><render_fib fibtype="Decimal"/></response_num>
{% elif question.essay %}
<response_str ident="response" rcardinality="Single" rtiming="No"><render_fib fibtype="String" prompt="Box" rows="8" columns="127"/></response_str>
{% else %}
<response_lid ident="response" rcardinality="{{ "Multiple" if part.several else "Single" }}" rtiming="No">
<render_choice shuffle="No" minnumber="0" maxnumber="0">
  {% for choice in part.choices %}
<flow_label class="Block"><response_label ident="{{ question.code }}-{{ choice.letter }}" rarea="Ellipse" rrange="Exact"><flow_mat class="FORMATTED_TEXT_BLOCK">{{ bb.material(shown.block(choice.text)) }}</flow_mat></response_label></flow_label>
  {% endfor %}
</render_choice></response_lid>
{% endif %}
</flow>
</flow></presentation>
<resprocessing scoremodel="SumOfScores">
<outcomes><decvar varname="SCORE" vartype="Decimal" defaultval="0" minvalue="0" maxvalue="{{ points }}"/></outcomes>
<respcondition title="correct"><conditionvar>
{%- if question.has_number %}
  {% set answer, tolerance = answer_and_tolerance(part.accept) %}
<vargte respident="response">{{ "{:f}".format(answer - tolerance) }}</vargte>
<varlte respident="response">{{ "{:f}".format(answer + tolerance) }}</varlte>
<varequal respident="response" case="No">{{ "{:f}".format(answer) }}</varequal>
{% elif question.essay %}
{% elif part.several %}
<and>{% for choice in part.choices %}{% if choice.right %}{{ ticked(choice) }}{% else %}<not>{{ ticked(choice) }}</not>{% endif %}{% endfor %}</and>
{% else %}
  {% for choice in part.choices if choice.right %}{{ ticked(choice) }}{% endfor %}
{% endif -%}
</conditionvar><setvar variablename="SCORE" action="Set">SCORE.max</setvar><displayfeedback linkrefid="correct" feedbacktype="Response"/></respcondition>
<respcondition title="incorrect"><conditionvar><other/></conditionvar><setvar variablename="SCORE" action="Set">0</setvar><displayfeedback linkrefid="incorrect" feedbacktype="Response"/></respcondition>
{% for choice in question.choices %}
<respcondition><conditionvar><varequal respident="{{ question.code }}-{{ choice.letter }}" case="No"/></conditionvar><setvar variablename="SCORE" action="Set">{{ 100 if choice.right and not part.several else 0 }}</setvar></respcondition>
{% endfor %}
</resprocessing>
{% for ident in ("correct", "incorrect") %}
<itemfeedback ident="{{ ident }}" view="All"><flow_mat class="Block"><flow_mat class="FORMATTED_TEXT_BLOCK">{{ bb.material("") }}</flow_mat></flow_mat></itemfeedback>
{% endfor %}
</item>
