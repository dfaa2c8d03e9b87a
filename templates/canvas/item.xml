{% import "lms/question.j2" as html %}
{% macro field(label, entry) -%}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro material(content) -%}
<material><mattext texttype="text/html">{{ content|forceescape }}</mattext></material>
{%- endmacro %}
{% macro feedback(ident, content) -%}
<itemfeedback ident="{{ ident }}"><flow_mat>{{ material(content) }}</flow_mat></itemfeedback>
{%- endmacro %}
{% macro show(ident, condition) -%}
<respcondition continue="Yes"><conditionvar>{{ condition }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ ident }}"/></respcondition>
{%- endmacro %}
{% macro equals(answer) -%}
<varequal respident="response1">{{ answer }}</varequal>
{%- endmacro %}
{% set otherwise %}<other/>{% endset %}
{# The choices that are shown as buttons or tick boxes. None where their letters are typed. #}
{% set clicked = part.choices if kind.startswith("multiple") else () %}
{# Canvas gives full credit to every range that it finds, so mistakes get none: they are listed. #}
{% macro mistakes(shown) %}
  {% if question.has_number %}
    {% for band in part.mistakes %}
<p><strong>If you answered {{ shown_number(band.value, part) }}:</strong> {{ shown.inline(band.feedback)|safe }}</p>
    {% endfor %}
  {% else %}
    {% for choice in question.choices if choice.feedback and not choice.right and not clicked %}
<p><strong>If you chose {{ choice.letter }}:</strong> {{ shown.inline(choice.feedback)|safe }}</p>
    {% endfor %}
  {% endif %}
{% endmacro %}
{% set if_wrong = within_limit(mistakes) %}
<item ident="{{ question.code }}" title="{{ question.code }} {{ question.title }}">
<itemmetadata><qtimetadata>
{{ field("question_type", kind) }}
{{ field("points_possible", points) }}
</qtimetadata></itemmetadata>
<presentation>
{{ material(text) }}
{% if clicked %}
<response_lid ident="response1" rcardinality="{{ "Multiple" if part.several else "Single" }}"><render_choice>
  {# A Student Analysis download gives a choice as its text, so the text starts with its letter. #}
  {% for choice in clicked %}
<response_label ident="{{ choice.letter }}">{{ material(("(" ~ choice.letter ~ ") " ~ shown.inline(choice.text))|safe) }}</response_label>
  {% endfor %}
</render_choice></response_lid>
{% else %}
<response_str ident="response1" rcardinality="Single">
<render_fib{% if question.has_number %} fibtype="Decimal"{% endif %}><response_label ident="answer1"/></render_fib>
</response_str>
{% endif %}
</presentation>
<resprocessing>
<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{{ show("general_fb", otherwise) }}
{% for choice in clicked if choice.feedback %}
{{ show(choice.letter ~ "_fb", equals(choice.letter)) }}
{% endfor %}
{% if not question.essay %}
<respcondition continue="No"><conditionvar>
{%- if question.has_number -%}
  <vargte respident="response1">{{ "{:f}".format(part.accept.low) }}</vargte><varlte respident="response1">{{ "{:f}".format(part.accept.high) }}</varlte>
{%- elif not clicked %}
  {% for between in ("", " ", ",", ", ") %}{{ equals(part.answer|join(between)) }}{% endfor %}
{% elif part.several -%}
  <and>
  {%- for choice in clicked %}
    {% if choice.right %}{{ equals(choice.letter) }}{% else %}<not>{{ equals(choice.letter) }}</not>{% endif %}
  {% endfor -%}
  </and>
{%- else %}{{ equals(part.answer) }}{% endif -%}
</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endif %}
{% if if_wrong %}
{{ show("general_incorrect_fb", otherwise) }}
{% endif %}
</resprocessing>
{{ feedback("general_fb", within_limit(html.solution)) }}
{% if if_wrong %}
{{ feedback("general_incorrect_fb", if_wrong) }}
{% endif %}
{% for choice in clicked if choice.feedback %}
{{ feedback(choice.letter ~ "_fb", shown.inline(choice.feedback)|safe) }}
{% endfor %}
</item>
