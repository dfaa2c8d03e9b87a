{% import "lms/question.j2" as html %}
{% import "moodle/cloze.j2" as cloze %}
{% macro entry(id, qtype, text, mark, solution="", child_of=0) %}
<question_bank_entry id="{{ id }}">
<questioncategoryid>{{ category }}</questioncategoryid>
<idnumber>{{ "$@NULL@$" if child_of else shown.question.code }}</idnumber><ownerid>$@NULL@$</ownerid>
<question_version><question_versions id="{{ id }}"><version>1</version><status>ready</status>
<questions><question id="{{ id }}">
<parent>{{ child_of }}</parent><name>{{ name }}</name>
<questiontext>{{ text|forceescape }}</questiontext><questiontextformat>1</questiontextformat>
<generalfeedback>{{ solution|forceescape }}</generalfeedback><generalfeedbackformat>1</generalfeedbackformat>
<defaultmark>{{ mark }}</defaultmark><penalty>0</penalty><qtype>{{ qtype }}</qtype><length>1</length>
<stamp>riskdrill+{{ shown.question.code }}+{{ id }}</stamp>
<timecreated>0</timecreated><timemodified>0</timemodified><createdby>$@NULL@$</createdby><modifiedby>$@NULL@$</modifiedby>
<plugin_qtype_{{ qtype }}_question>
{{ caller() -}}
</plugin_qtype_{{ qtype }}_question>
</question></questions>
</question_versions></question_version>
</question_bank_entry>
{% endmacro %}
{% if shown.question.essay %}
  {% call entry(parent, "essay", html.alone(shown), digits(shown.question.essay.points), html.solution(shown)) %}
<essay id="{{ parent }}">
<responseformat>plain</responseformat><responserequired>1</responserequired><responsefieldlines>10</responsefieldlines>
<minwordlimit>$@NULL@$</minwordlimit><maxwordlimit>$@NULL@$</maxwordlimit>
<attachments>0</attachments><attachmentsrequired>0</attachmentsrequired>
<graderinfo>{{ marking_guide(shown.question) }}</graderinfo><graderinfoformat>1</graderinfoformat>
<responsetemplate></responsetemplate><responsetemplateformat>1</responsetemplateformat>
<filetypeslist>$@NULL@$</filetypeslist><maxbytes>0</maxbytes>
</essay>
  {% endcall %}
{% else %}
  {% set weight = children.values()|sum(attribute="weight") %}
  {% call entry(parent, "multianswer", cloze.text(shown, gaps, outside_gap), weight, cloze.solution(shown)) %}
<answers></answers>
<multianswer id="{{ parent }}"><question>{{ parent }}</question><sequence>{{ children|join(",") }}</sequence></multianswer>
  {% endcall %}
{% endif %}
{% for id, gap in children.items() %}
  {# Moodle's editor rebuilds the parent's text from its children's. #}
  {% call entry(id, "numerical" if gap.kind == "NM" else "multichoice", gap.source, gap.weight, child_of=parent) %}
<answers>
    {% for answer in gap.answers %}
<answer id="{{ 1000 * id + loop.index }}"><answertext>{{ answer.text }}</answertext><answerformat>{{ (gap.kind != "NM")|int }}</answerformat><fraction>{{ digits(answer.share, 7) }}</fraction><feedback>{{ answer.feedback }}</feedback><feedbackformat>1</feedbackformat></answer>
    {% endfor %}
</answers>
    {% if gap.kind == "NM" %}
<numerical_units></numerical_units>
<numerical_options><numerical_option id="{{ id }}"><showunits>3</showunits><unitsleft>0</unitsleft><unitgradingtype>0</unitgradingtype><unitpenalty>1</unitpenalty></numerical_option></numerical_options>
<numerical_records>
      {% for answer in gap.answers %}
        {% set answer_id = 1000 * id + loop.index %}
<numerical_record id="{{ answer_id }}"><answer>{{ answer_id }}</answer><tolerance>{{ answer.tolerance or 0 }}</tolerance></numerical_record>
      {% endfor %}
</numerical_records>
    {% else %}
<multichoice id="{{ id }}">
<layout>1</layout><single>{{ (gap.kind == "MCV")|int }}</single><shuffleanswers>0</shuffleanswers>
      {% for when in ("correct", "partiallycorrect", "incorrect") %}
<{{ when }}feedback></{{ when }}feedback><{{ when }}feedbackformat>1</{{ when }}feedbackformat>
      {% endfor %}
<answernumbering>0</answernumbering><shownumcorrect>0</shownumcorrect><showstandardinstruction>0</showstandardinstruction>
</multichoice>
    {% endif %}
  {% endcall %}
{% endfor %}
