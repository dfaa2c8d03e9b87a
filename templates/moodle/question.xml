{% import "lms/question.j2" as html %}
<question type="cloze">
<name><text>{{ name }}</text></name>
{% autoescape false %}
<idnumber>{{ shown.question.code }}</idnumber>
<questiontext format="html"><text><![CDATA[{{ outside_gap(html.opening(shown)) }}
{%- for part, gap in gaps %}
{{ outside_gap(html.part(part)) }}<div class="mb-3">{{ gap }}</div>
{% endfor %}
{{ shown.tables }}]]></text>
{% for name, content in question_files %}
<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{% endfor %}
</questiontext>
<generalfeedback format="html"><text><![CDATA[{{ html.solution(shown) }}]]></text>
{% for name, content in solution_files %}
<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{% endfor %}
</generalfeedback>
{% endautoescape %}
</question>
