{% import "lms/question.j2" as html %}
{% from "moodle/cdata.j2" import cdata %}
<question type="essay">
<name><text>{{ cdata(name) }}</text></name>
{% autoescape false %}
<idnumber>{{ shown.question.code }}</idnumber>
<questiontext format="html"><text><![CDATA[{{ html.alone(shown) }}]]></text>
{% for name, content in question_files %}
<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{% endfor %}
</questiontext>
<generalfeedback format="html"><text><![CDATA[{{ html.solution(shown) }}]]></text>
{% for name, content in solution_files %}
<file name="{{ name }}" path="/" encoding="base64">{{ content }}</file>
{% endfor %}
</generalfeedback>
<defaultgrade>{{ shown.question.essay.points }}</defaultgrade>
<responseformat>plain</responseformat>
<responsefieldlines>10</responsefieldlines>
<graderinfo format="html"><text><![CDATA[{{ marking_guide(shown.question) }}]]></text></graderinfo>
{% endautoescape %}
</question>
