{% import "lms/question.html" as shared %}
{% import "moodle/files.xml" as files %}
{% set variant = question.variant %}
<question type="cloze">
<name><text>{{ name }}</text></name>
<idnumber>{{ question.code }}</idnumber>
<questiontext format="html"><text><![CDATA[
{{- outside_gap(shared.opening(question, dialect))|safe }}
{{- shared.typing(question, dialect) }}
{%- for part, gap in gaps %}
{{ outside_gap(shared.part(part, variant, dialect))|safe }}<div class="mb-3">{{ gap|safe }}</div>
{% endfor %}
{{ shared.tables(question, dialect) }}]]></text>
{% if variant.figures %}{{ files.attach(figures, variant, *question.texts) }}{% endif %}
</questiontext>
<generalfeedback format="html"><text><![CDATA[{{ shared.solution(question, dialect) }}]]></text>
{% if variant.figures %}{{ files.attach(figures, variant, variant.solution, *question.choices|map(attribute="text")) }}{% endif %}
</generalfeedback>
</question>
