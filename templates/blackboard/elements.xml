{# Blackboard's dialect of QTI 1.2. `level` is "assessment", "section" or "item". #}
{% macro metadata(level, id, owner, points, question_type="Multiple Choice", section="Subsection") %}
<{{ level }}metadata>
<bbmd_asi_object_id>_{{ id }}_1</bbmd_asi_object_id>
<bbmd_asitype>{{ level|capitalize }}</bbmd_asitype>
<bbmd_assessmenttype>{{ owner }}</bbmd_assessmenttype>
<bbmd_sectiontype>{{ section }}</bbmd_sectiontype>
<bbmd_questiontype>{{ question_type }}</bbmd_questiontype>
  {% for flag in ("is_from_cartridge", "is_disabled") %}
<bbmd_{{ flag }}>false</bbmd_{{ flag }}>
  {% endfor %}
<bbmd_negative_points_ind>N</bbmd_negative_points_ind>
  {% for flag in ("canvas_fullcrdt_ind", "all_fullcredit_ind") %}
<bbmd_{{ flag }}>false</bbmd_{{ flag }}>
  {% endfor %}
<bbmd_numbertype>none</bbmd_numbertype>
<bbmd_partialcredit>{{ "false" if level == "item" }}</bbmd_partialcredit>
<bbmd_orientationtype>vertical</bbmd_orientationtype>
<bbmd_is_extracredit>false</bbmd_is_extracredit>
<qmd_absolutescore_max>{{ points }}</qmd_absolutescore_max>
<qmd_weighting>{{ points if section == "Random Block" else 0 }}</qmd_weighting>
<qmd_instructornotes/>
</{{ level }}metadata>
{%- endmacro %}

{% macro material(html) -%}
<material><mat_extension><mat_formattedtext type="HTML">{{ html|forceescape }}</mat_formattedtext></mat_extension></material>
{%- endmacro %}

{% macro introduction(instructions="") %}
<rubric view="All"><flow_mat class="Block">{{ material(instructions) }}</flow_mat></rubric>
<presentation_material><flow_mat class="Block">{{ material("") }}</flow_mat></presentation_material>
{%- endmacro %}
