{% import "moodle/cloze.j2" as cloze %}
{% from "moodle/cdata.j2" import cdata %}
<question type="cloze">
<name><text>{{ cdata(name) }}</text></name>
{% autoescape false %}
<idnumber>{{ shown.question.code }}</idnumber>
<questiontext format="html"><text><![CDATA[{{ cloze.text(shown, gaps, outside_gap) }}]]></text>
{% for name, content in question_files %}
<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{% endfor %}
</questiontext>
<generalfeedback format="html"><text><![CDATA[{{ cloze.solution(shown) }}]]></text>
{% for name, content in solution_files %}
<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{% endfor %}
</generalfeedback>
{% endautoescape %}
</question>
